"""Turns one notebook into verdicts. One Check reads from the top of this list to the bottom:

notebook      the entry point: which reading of the notebook counts for a problem
repairs       finds code that accidents have hidden
program       runs the notebook, as Run All would; `dependencies` says which lines matter
answer        finds the problem's function, or says why there is none
rules         says what it uses, where a problem bans or requires something
function      calls it on the cases
comparing     finds the simplest call that went wrong; `credit` says how much was right
mistakes      names the mistake
obstacles     holds the mark if the checker's own circumstances may be the cause
written       finds the answer to a question that a person marks
verdict       the result, which `wording` and `explain` put into a beginner's words
"""
