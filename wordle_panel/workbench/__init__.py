"""The second lab's panel, where a student's own solver is put to work."""
