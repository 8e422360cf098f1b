"""A Gradescope autograder: `bundle` builds the zip, and `run` is what runs inside it."""
