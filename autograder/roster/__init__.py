"""Reading the instructor's roster or gradebook, and filling in the marks."""

from autograder.roster.filling import FilledGradebook, fill_gradebook
from autograder.roster.gradebook import Roster, Student, read_roster
from autograder.roster.marks_column import MarksColumn, choose_column
from autograder.roster.matching import Matching, match_students
from autograder.roster.spreadsheet import spreadsheet_csv

__all__ = [
    "FilledGradebook",
    "MarksColumn",
    "Matching",
    "Roster",
    "Student",
    "choose_column",
    "fill_gradebook",
    "match_students",
    "read_roster",
    "spreadsheet_csv",
]
