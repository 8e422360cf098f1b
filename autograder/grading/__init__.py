"""Decides a class's marks.

`batch` makes a `Run` of automatic marks, `final_marks` applies the decisions to it, and `standing`
says what is final and what is held.
"""
