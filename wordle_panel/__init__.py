"""The game: its rules, its board, and safe ways to call the functions that a student writes."""
