"""Finds the line at fault in a wrong answer, by looking for small edits that mend it.

search        the entry point: tries edits, the likeliest first, until all the cases pass
drafts        the student's code, as it is and with edits
expressions   the edits within a line; `statements` has those that add, move or delete one
slips         the kinds of edit, each with the question that a student is asked
sample        the few cases that drafts are tried on, and whether a pass could be luck
"""
