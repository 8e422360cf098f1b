"""From what a class handed in to its marks, feedback and report. docs/grading.md has the rules."""
