"""Rosters as people save them, matched and filled in."""

import csv
import io
import re

import openpyxl
import pytest

from autograder.errors import InputError
from autograder.grading.people import People
from autograder.grading.records import Copy, Run
from autograder.intake import Identity, Submission
from autograder.roster.filling import Filling, inert
from autograder.roster.marks_column import choose_column
from tests.grading.importers import canvas_import, moodle_import

LAB_IDS = ("wordle", "solver")

# In these gradebooks, ~ stands where the mark belongs.
CANVAS = """Student,ID,SIS User ID,Section,Quiz (5),Wordle (6),Solver (7),Wordle Current Score
,,,,Manual Posting,,,
    Points Possible,,,,5.00,10.00,10.00,(read only)
"Oné, Student",11,007,A,4.00,~,,80
"Two, Student",12,008,A,3.00,,,60
"Student, Test",13,,A,,,,
"""
NAMES_APART = """LastName,FirstName,ID,SIS User ID,Section,Wordle (6)
    Points Possible,,,,,10.00
One,Student,11,007,A,~
Two,Student,12,008,A,
Student,Test,13,,A,
"""
MOODLE = """Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 11","Student One",Submitted,~,10.00,-
"Participant 12","Student Two",,,10.00,-
"""
GERMAN = """ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in11;Student One;;~;10,00;-
Teilnehmer/in12;Student Two;;;10,00;-
"""
POLISH = """Identyfikator,Imię i nazwisko,Stan,Ocena,Maks.,Zmiana (praca),Zmiana (oceny)
Uczestnik 11,Student One,,~,10.00,-,-
Uczestnik 12,Student Two,,,10.00,-,-
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Wordle [Total Pts: 10 Score] |99"
"One"\t"Student"\t"s1"\t"~"
"Two"\t"Student"\t"s2"\t""
"""
BRIGHTSPACE = """OrgDefinedId,Last Name,First Name,Wordle Points Grade <Numeric MaxPoints:10>,\
End-of-Line Indicator
#0071,One,Student,~,#
#0072,Two,Student,,#
"""
PLAIN = "Autumn class\n\n ID ,NAME,Grade\ns1,Student One,~\n,,\ns2,Student Two,\n"


def plain(name):
    return Identity("plain", name=name)


def workbook_of(text):
    book = openpyxl.Workbook()
    for row in csv.reader(text.splitlines()):
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def people_of(content, *identities):
    """Each submission's slug is its position."""
    submissions = [
        Submission(each.name, str(at), each, each.name, (), (), False, None, None, ())
        for at, each in enumerate(identities)
    ]
    roster = Copy("roster.csv", content if isinstance(content, bytes) else content.encode())
    return People(Run(dict.fromkeys(LAB_IDS), "wordle", submissions, roster=roster))


def start_filling(people, heading=None):
    return Filling(people.roster, choose_column(people.roster, "wordle", LAB_IDS, heading), 10)


def fill(content, identity, heading=None):
    """The gradebook once this student has been given 9 out of 10."""
    people = people_of(content, plain(identity) if isinstance(identity, str) else identity)
    filling = start_filling(people, heading)
    assert filling.enter_mark(people.owners["0"], 9, ours=[])
    return filling


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "identity"),
    [
        (MOODLE, Identity("moodle", "11")),
        (GERMAN, Identity("moodle", "11")),
        (POLISH, Identity("moodle", "11")),
        (BLACKBOARD, Identity("blackboard", username="S1")),
        (BRIGHTSPACE, Identity("brightspace", "72", name="Student One")),
        (PLAIN, Identity("nbgrader", username="s1")),
        ("sep=;\n" + PLAIN.replace(",", ";"), Identity("canvas", "5", name="onestudent")),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else value.system,
)
def test_only_the_mark_changes(text, identity, codec, ending):
    def saved(mark):
        return text.replace("~", mark).replace("\n", ending).encode(codec)

    assert fill(saved(""), identity).to_bytes() == saved("9")
    assert ["Two" in row.name for row in people_of(saved("")).rows] == [False, True]


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: ("Autumn class\n\n" + text + "Average,,,,,\n").encode("cp1252"),
        lambda text: re.sub(r",(?! )", "\t", text).encode("utf-16"),
        lambda text: ("sep=;\n" + re.sub(r",(?! )", ";", text)).encode(),
        lambda text: re.sub(r",(?! )", ", ", text.replace(",11,", ",11.0,")).encode(),
        workbook_of,
    ],
    ids=[
        "as exported",
        "Windows",
        "a title and a total",
        "Unicode text",
        "semicolons",
        "typed",
        "workbook",
    ],
)
@pytest.mark.parametrize("text", [CANVAS, NAMES_APART], ids=["whole names", "names apart"])
def test_canvas_takes_the_file_and_changes_one_mark(text, saved):
    text = text.replace("SIS User ID", "SIS User ID,SIS Login ID").replace(",A,", ",login,A,")
    text = text.replace("Possible,", "Possible,,").replace(",Manual", ",,Manual")
    filling = fill(saved(text.replace("~", "")), Identity("canvas", "11", name="renamed"))
    [(name, content)] = filling.files("export.xlsx").items()
    newer = {("11", "Quiz (5)"): "5", ("12", "Solver (7)"): "8"}
    assert canvas_import(name, content, {"11", "12", "13"}, newer) == {("11", "Wordle (6)"): "9"}


@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: f"Week 1\n\n{text}".encode(), workbook_of]
)
def test_moodle_takes_every_row_and_extra_credit_is_capped(saved):
    people = people_of(saved(MOODLE.replace("~", "").replace("10.00", "100.00")))
    filling = start_filling(people)
    assert [filling.enter_mark(*each, []) for each in zip(people.rows, (10.5, 0), strict=True)] == [
        100,
        0,
    ]
    [(name, content)] = filling.files("worksheet.xlsx").items()
    assert moodle_import(name, content, 100) == {"11": (100, ""), "12": (0, "")}


def test_a_translated_worksheet_gets_its_comments_and_shows_its_locked_rows():
    people = people_of(
        "Tunniste,Koko nimi,Tila,Arvosana,Enintään,Voi muuttaa,Muokattu (palautus),"
        "Muokattu (arvosana),Palautekommentit\n"
        "Osallistuja 11,Student One,,,10.00,Kyllä,-,-,\n"
        "Osallistuja 12,Student Two,,,10.00,Ei,-,-,\n"
    )
    filling = start_filling(people)
    assert [filling.would_skip(row, 9) for row in people.rows] == [False, True]
    filling.enter_comment(people.rows[0], "Hyvä", [])
    assert "Kyllä,-,-,Hyvä\n" in filling.to_bytes().decode()


@pytest.mark.parametrize(
    ("header", "number", "folder"),
    [
        (
            "Identifier,Status,Grade,Maximum Grade,Last modified (grade)",
            "Participant ",
            "Participant",
        ),
        ("Tunniste,Tila,Arvosana,Enintään,Muokattu (arvosana)", "Osallistuja ", "Osallistuja "),
    ],
)
def test_blind_marking_calls_students_by_their_numbers(header, number, folder):
    rows = [f"{number}{n},Submitted for grading,,10.00,-" for n in (11, 12)]
    people = people_of("\n".join([header, *rows]), Identity("moodle", "12", name=folder))
    assert [row.label for row in people.rows] == [f"{number}11", f"{number}12"]
    assert people.owners["0"] == people.rows[1]


CLASSMATES = """id,name,email
s017,Ann Lee,ann@uni.edu
s018,Robert Ray,x@uni.edu
2026,Cy Fox,cy@med.uni.edu
"""


@pytest.mark.parametrize(
    "title",
    [
        "annie_s018",
        "Ann s018",
        "Bobby Ray s017",
        "Annie wordle 2026",
        "Ann Lee s081",
        "x@med.uni.edu",
        "x@uni.edu.au",
        "cy@uni.edu",
    ],
)
def test_no_classmate_gets_a_mark_if_any_part_of_the_name_disagrees(title):
    people = people_of(CLASSMATES, plain(title))
    assert not people.owners["0"].line
    assert "no mark was entered" in people.doubts["0"]


@pytest.mark.parametrize(
    "title", ["ray_s018", "R Ray s018 v2", "Robert Ray week3", "X@uni.edu (1)", "x@uni.edu-wordle"]
)
def test_a_name_whose_parts_all_agree(title):
    assert people_of(CLASSMATES, plain(title)).owners["0"].name == "Robert Ray"


def test_a_word_in_everyones_file_name_is_nobodys():
    people = people_of(CLASSMATES, *(plain(f"cs101 autumn {n}") for n in ("s017", "s018", "2026")))
    assert list(people.owners.values()) == list(people.rows)


def test_two_addresses_are_not_one_username():
    people = people_of("username\nx\ny", plain("x@uni.edu"), plain("x@med.uni.edu"))
    assert len(people.doubts) == 2


@pytest.mark.parametrize(
    "title",
    [
        "0017",
        "17",
        "wordle_0017 (1)",
        "ONE, Stüdent",
        "stuedent-one-wordle",
        "first",
        "One Student 0017",
    ],
)
def test_ways_to_name_a_file(title):
    roster = "id,first name,last name,email\n0017,Stüdent,One,first@example.org\n2,A,B,"
    assert people_of(roster, plain(title)).owners["0"].line == 2


def test_nobody_is_guessed():
    roster = "id,name\n1,Student One\n2,Student One\ns003,Three\ns004,Four\ns005,Five"
    titles = ["Student One", "wordle-1", "s00", "s003_s004"]
    namesakes = [Identity("canvas", number, name="five") for number in ("71", "72")]
    people = people_of(roster, *map(plain, titles), *namesakes)
    assert not any(owner.line for owner in people.owners.values())
    assert [len(rows) for rows in people.possible.values()] == [2, 0, 0, 2, 1, 1]
    assert len(people.doubts) == 6


@pytest.mark.parametrize(
    ("roster", "identity"),
    [
        (CANVAS, Identity("canvas", "99", name="twostudent")),
        (CANVAS, Identity("canvas", "11")),
        (MOODLE, Identity("moodle", "12", name="Team A")),
    ],
    ids=["a namesake with another id", "anonymous", "a group's number"],
)
def test_someone_else(roster, identity):
    people = people_of(roster, identity)
    assert not people.owners["0"].line and people.doubts["0"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("id,Quiz\ns1\ns2,3", "id,Quiz,Wordle Lab\ns1,,9\ns2,3,"),
        ("id,Wordle Solver\ns1,\n", "id,Wordle Solver,Wordle Lab\ns1,,9\n"),
        ("id,Grade\ns1,4\n", "id,Grade,Wordle Lab\ns1,4,9\n"),
        ("id,Grade,Score\ns1,,\n", "id,Grade,Score,Wordle Lab\ns1,,,9\n"),
        (
            "Student,ID,Section,Essay (1)\nPoints Possible,,,5\nOne,s1,A,\n",
            "Student,ID,Section,Wordle Lab\nPoints Possible,,,10\nOne,s1,A,9\n",
        ),
        (
            "Username,End-of-Line Indicator\n#s1,#\n",
            "Username,Wordle Lab Points Grade,End-of-Line Indicator\n#s1,9,#\n",
        ),
    ],
)
def test_a_column_is_added_once(before, after):
    assert fill(before, "s1").to_bytes().decode() == after
    assert fill(after, "s1").to_bytes().decode() == after


def test_two_columns_need_a_choice():
    roster = "id,Wordle A,Wordle B\ns1,,\n"
    with pytest.raises(InputError, match='"Wordle A", "Wordle B"'):
        fill(roster, "s1")
    with pytest.raises(InputError, match="no column"):
        fill(roster, "s1", "id")
    assert fill(roster, "s1", "wordle b").to_bytes().endswith(b"s1,,9\n")


def test_marks_are_scaled_to_the_column():
    filled = fill("id;Wordle (out of 5)\ns1;\n", "s1")
    assert filled.to_bytes().endswith(b"s1;4,5\n") and "from 10 to 5" in filled.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,Section,Wordle (6)\n Punkte,,,"1.000,00"\nOne,11,A,~\n',
        'Wordle (6),Student,ID,Section\n"1,000.00",Points Possible,,\n~,One,11,A\n',
        "Maximum Grade,Grade,Identifier,Full name\n1000,~,Participant 11,One\n"
        "1000,,Participant 12,Two\n,,Total,\n",
    ],
)
def test_the_maximum_is_found_in_a_rearranged_gradebook(text):
    rows = list(csv.DictReader(fill(text.replace("~", ""), "One").to_bytes().decode().splitlines()))
    [row] = [row for row in rows if "One" in row.values()]
    assert row.get("Grade", row.get("Wordle (6)")) == "900"


def test_work_that_needs_grading_gets_its_mark():
    filled = fill(BLACKBOARD.replace("~", "Needs Grading"), "s1")
    assert filled.to_bytes().decode() == BLACKBOARD.replace("~", "9") and not filled.notes


def test_only_a_mark_of_our_own_is_replaced():
    people = people_of("id,Wordle/10\ns1,\ns2,EX\ns3,4\ns4,5.00\ns5,9.00\n")
    filling = start_filling(people)
    assert [filling.enter_mark(row, 9, ours=[5]) for row in people.rows] == [9, None, None, 9, 9]
    assert filling.to_bytes() == b"id,Wordle/10\ns1,9\ns2,EX\ns3,4\ns4,9\ns5,9.00\n"


def test_a_workbook_keeps_its_other_cells_and_sheets():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Marks")
    rows = [
        ("Autumn", None, None),
        ("ID", "Wordle", "Double"),
        (17, None, "=B3*2"),
        (18, "=2+2", 8),
    ]
    for row in rows:
        sheet.append(row)
    book.save(content := io.BytesIO())
    people = people_of(content.getvalue())
    filling = start_filling(people)
    assert [filling.enter_mark(row, 8.5, ours=[]) for row in people.rows] == [8.5, None]
    filled = openpyxl.load_workbook(io.BytesIO(filling.files("a.xlsx")["filled-a.xlsx"]))
    assert filled.sheetnames == ["Sheet", "Marks"]
    assert list(filled["Marks"].values) == [*rows[:2], (17, 8.5, "=B3*2"), rows[3]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04", "xlsx"),
        (b"", "empty"),
        (MOODLE.replace("Maximum Grade", "Scale"), "Scale column"),
        (b"s1,s2\n", "No row of headings"),
        (b"id,name\n", "no students"),
        (b'id,name\ns1,"One\ns2,Two\n', "Line 2 opens a quotation"),
        (b"id,name\ns1,One, Student\n", "Line 2 has more cells"),
        ("id\ns1".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_unusable_rosters(content, cause):
    with pytest.raises(InputError, match=cause):
        start_filling(people_of(content))


def test_our_text_is_never_a_formula():
    assert list(map(inert, ["=1+1", " @a", "a;=1", "é, b"])) == ["'=1+1", "' @a", "a;'=1", "é, b"]
