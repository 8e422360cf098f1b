"""The engine. It knows nothing of any one lab. docs/architecture.md lists its layers."""
