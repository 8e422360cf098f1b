"""Writes out a graded class: results, pages, the gradebook and feedback. Start at `writing`."""
