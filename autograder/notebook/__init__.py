"""Turns one notebook into verdicts. One Check reads from the top of this list to the bottom:

checking      the entry point: which reading of the notebook counts for a problem
repairs       finds code that accidents have hidden
readings      lists the ways to read the notebook, in the order in which they are tried
loaded        runs one, as Run All would; `cells` and `dependencies` say which lines matter
find_answer   finds the problem's answer and has it run on the cases, or says why there is none
obstacles     holds the mark if the checker's own circumstances may be why it fails
written       finds the answer to a question that a person marks
"""
