"""The one import that a lab notebook needs."""
