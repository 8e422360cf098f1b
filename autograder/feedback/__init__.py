"""Turns the outcomes of an answer into a verdict:

run_cases     asks for the outcomes, round by round
comparing     finds the simplest step that went wrong; `credit` says how much was right
mistakes      names the mistake
verdict       the result, which `wording` and `explain` put into a beginner's words
"""
