"""The rules of a class, with the clock in the test's hands."""

import json
import shutil
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.live.classes import FIRST_TILE_DECIDES, check, event, report
from tests.support import ROOT
from wordle_lab.labs import open_lab
from wordle_lab.live import room as rules
from wordle_lab.live.examples import anonymous, example_of
from wordle_lab.live.log import Log
from wordle_lab.live.pages import templates
from wordle_lab.live.reports import RefusalError, read_report
from wordle_lab.live.room import Room

LAB = open_lab("wordle")


@pytest.fixture
def room(tmp_path):
    with closing(Log(tmp_path / "class.sqlite", LAB.id)) as log:
        yield Room(LAB, log)


def send(room, who, now, *events):
    return room.receive(read_report(report(who.encode().hex().zfill(32), *events), LAB, now), now)


def join(room, *names):
    for name in names:
        send(room, name, 0, event("join", name=name))


def names(students):
    return [each.name for each in students]


def troubles(room):
    return [(each.key, names(each.students)) for each in room.troubles()]


def test_mistakes_rank_by_students_and_last_until_the_next_check(room):
    join(room, "ann", "bo", "cy", "di", "ed")
    send(room, "cy", 1, *(check(mistake="any-green-wins") for _ in range(5)))
    send(room, "bo", 2, check(status="error", mistake="from-another-lab"))
    send(room, "ann", 3, check(mistake="return-in-loop"), check("p1", "missing"))
    send(room, "bo", 4, check(mistake="return-in-loop"))
    send(room, "di", 5, check(mistake="return-in-loop"), check(status="passed"))
    send(room, "ed", 6, check(mistake="return-in-loop"), event("leave"))
    assert troubles(room) == [("p3:return-in-loop", ["bo", "ann"]), ("p3:any-green-wins", ["cy"])]
    assert room.progress()[LAB.problem("p3")] == {"failed": 3, "passed": 1}


def test_only_a_newly_solved_problem_is_progress(room):
    join(room, "ann", "bo", "cy", "done", "gone")
    send(room, "ann", 100, check("p1", "passed"))
    send(room, "ann", 600, check("p1"), check("p1", "passed"))
    send(room, "cy", 600, check("p1", "passed", age=550))  # caught up after a network fault
    send(room, "bo", 600, check())
    send(room, "done", 600, *(check(each, "passed") for each in room.problems))
    assert [(s.name, s.progressed) for s in room.stalled(600)] == [
        ("bo", 0),
        ("cy", 50),
        ("ann", 100),
    ]


def test_the_queue_keeps_its_order(room):
    join(room, "ann", "bo", "cy")
    assert send(room, "ann", 1, event("ask")) == 1
    assert send(room, "bo", 2, event("ask", age=500)) == 2
    assert send(room, "cy", 3, event("ask")) == 3
    assert send(room, "ann", 4, ask := event("ask")) == 1
    room.mark_helped(next(iter(room.queue)), 5)
    assert send(room, "ann", 6, ask) is None  # sent again, as its answer was lost
    assert send(room, "bo", 7, event("leave")) is None
    assert send(room, "cy", 8) == 1
    assert names(Room(LAB, room.log).queue) == ["cy"]


def test_undo_gives_back_the_place_and_the_time_waited(room):
    join(room, "ann", "bo", "cy")
    for now, name in enumerate(["ann", "bo", "cy"]):
        send(room, name, now, event("ask"))
    ann, bo, cy = room.members
    for student in (bo, ann, cy):
        room.mark_helped(student, 5)
    send(room, "cy", 6, event("leave"))
    for student in (bo, ann, ann, cy):
        room.undo_helped(student, 7)
    for each in (room, Room(LAB, room.log)):
        assert (names(each.queue), [*each.queue.values()]) == (["ann", "bo"], [0, 1])
        assert not each.helped


def test_a_released_log_opens_whole(tmp_path):
    path = shutil.copy(ROOT / "tests" / "fixtures" / "live-format-1.sqlite", tmp_path / "class")
    with closing(Log(path, LAB.id)) as log:
        room = Room(LAB, log)
        assert sum(map(len, log.pages())) == 12
        assert (names(room.members), names(room.queue)) == (["ann", "bo"], ["bo"])
        assert troubles(room) == [("p3:return-in-loop", ["ann"])]
        attempt = room.members[0].attempts["p3"]
        assert (attempt.hints, attempt.latest.code) == (2, FIRST_TILE_DECIDES)
        room.undo_helped(room.members[0], 5)
        assert names(room.queue) == ["ann", "bo"]


def test_the_board_says_so_for_as_long_as_the_disk_is_full(room):
    def notice():
        values = {"room": room, "only_parts": False}
        return templates.get_template("board_parts.html").make_module(values).fault()

    join(room, "ann")
    long = check(code="x" * 10_000)
    room.log._database.execute("PRAGMA max_page_count = 1")  # no more pages than it has
    with pytest.raises(RefusalError, match="disk is full"):
        send(room, "ann", 1, long)
    send(room, "ann", 2)  # "still here" stores nothing, so it proves nothing
    assert "disk is full" in notice()
    assert " hidden" not in notice()
    room.log._database.execute("PRAGMA max_page_count = 1000")
    send(room, "ann", 3, long)
    assert " hidden" in notice()
    assert troubles(room) == [("p3:failed", ["ann"])]


def test_a_name_gives_no_hold_on_another_student(room):
    join(room, "ann")
    send(room, "ann", 1, check(status="passed", id="same"), event("ask"))
    send(room, "other", 2, event("join", name=" ANN\n"), check(id="same"), event("withdraw"))
    assert [(s.name, s.attempts["p3"].status) for s in room.members] == [
        ("ann", "passed"),
        ("ANN (2)", "failed"),
    ]
    assert names(room.queue) == ["ann"]
    with pytest.raises(RefusalError, match="doesn't know you"):
        send(room, "stranger", 3, check())


def test_a_dropped_problem_holds_up_nothing(room):
    join(room, "ann")
    send(room, "ann", 1, check("p99"), check("p1"))
    assert troubles(room) == [("p1:failed", ["ann"])]


def test_a_hasty_page_waits_and_holds_up_nobody(room):
    join(room, "ann", "bo")
    for _ in range(rules.BURST // 2):
        send(room, "ann", 0, check())
    with pytest.raises(RefusalError, match="too fast"):
        send(room, "ann", 0, check())
    send(room, "bo", 0, check())
    send(room, "ann", 1, check(status="passed"))
    assert troubles(room) == [("p3:failed", ["bo"])]


@pytest.mark.parametrize(
    ("limit", "who", "message"),
    [
        ("MOST_STUDENTS", "bo", "class is full"),
        ("MOST_EVENTS_EACH", "ann", "at most 1 events"),
        ("LARGEST_LOG", "ann", "log is full"),
    ],
)
def test_limits(room, monkeypatch, limit, who, message):
    join(room, "ann")
    monkeypatch.setattr(rules, limit, 1)
    with pytest.raises(RefusalError, match=message):
        join(room, who)
    assert sum(map(len, room.log.pages())) == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "couldn't read"),
        pytest.param("[" * 100_000, "couldn't read", id="nested"),
        (report("short"), "couldn't read"),
        (report("0" * 32, event("helped")), "couldn't read"),
        (report("0" * 32, check(status="great")), "couldn't read"),
        (report("0" * 32, check(age=float("nan"))), "couldn't read"),
        (report("0" * 32, lab="solver"), "Open wordle.ipynb"),
        (report("0" * 32, format=2), "another release"),
        (report("0" * 32, event("join", name=" \u200b ")), "Type your name"),
        (report("0" * 32, event("join", name="n" * 61)), "at most 60 characters"),
        pytest.param(report("0" * 32, check(code="x" * 10_001)), "at most 10,000", id="long"),
        pytest.param(report("0" * 32, *[event("ask")] * 21), "at most 20 events", id="many"),
    ],
)
def test_refusals(body, message):
    with pytest.raises(RefusalError, match=message):
        read_report(body, LAB, 0)


def test_any_value_in_any_field_is_stored_or_refused(room):
    join(room, "ann")
    plain = st.none() | st.integers() | st.floats() | st.sampled_from(["", "\ud800", "\0", "p3"])
    samples = [check(age=1), event("hint", problem="p3", hints=1), event("join", name="ann")]

    @settings(derandomize=True, deadline=None, database=None)
    @given(st.sampled_from(samples), st.data(), plain | st.lists(plain, max_size=1))
    def attempt(sample, data, value):
        changed = {**sample, **event(sample["kind"]), data.draw(st.sampled_from([*sample])): value}
        try:
            send(room, "ann", room.members[0].heard + 1, json.loads(json.dumps(changed)))
        except RefusalError:
            return
        assert Room(LAB, room.log).progress() == room.progress()

    attempt()


def test_an_example_has_only_what_the_function_needs():
    code = """\
# Zoë's answer
import os
author = "Zoë Lee, zoe@example.edu, 20261234"
scored = ["an experiment"]
ZOE_GREEN = CORRECT
def is_win(scored):
    return "an earlier try"
def lees_test(one):
    return one == ZOE_GREEN or one == "CORRECT" or one == Correct
def is_win(scored):
    "I hate this"
    max = count = 0  # a remark
    for zoe in scored:
        print(f"Max has {zoe}!", 20261234, end="")
        max += lees_test(zoe)
    return max == len(scored) or scored.count(lee) == 5
print(is_win(scored))
"""
    assert anonymous(code, "Max", LAB, LAB.problem("p3")).split("\n") == [
        "value = CORRECT",
        "",
        "def helper(value2):",
        "    return value2 == value or value2 == 'CORRECT' or value2 == Correct",
        "",
        "def is_win(scored):",
        "    value3 = value4 = 0",
        "    for item in scored:",
        "        print(f'…{item}!', ..., end='')",
        "        value3 += helper(item)",
        "    return value3 == len(scored) or scored.count(unknown) == 5",
    ]


@pytest.mark.parametrize("word", ["zoe", "Zoë", "李", "Max", "status"])
@pytest.mark.parametrize(
    "line",
    [
        "import W.W as W",
        "from W import W",
        "global W",
        "scored.W(W=b'zoe', x='W')",
        "class W: W: 'W' = lambda *W: f'{W=:W}'",
        "try: pass\n    except W as W: pass",
        "match scored:\n        case W(W=[*W]) | {'W': 1, **W}: pass",
    ],
)
def test_no_place_in_an_example_can_hold_a_name(word, line):
    code = f"def is_win(scored):\n    {line.replace('W', word)}"
    example = anonymous(code, "Stàtus", LAB, LAB.problem("p3"))
    assert "is_win" in example
    assert word not in example


@pytest.mark.parametrize(
    "code",
    ["def is_win(:  # remark", "is_win = " + "-" * 9000 + "1", "def is_win(s):" + "\n x = 1" * 40],
    ids=len,
)
def test_code_that_cant_be_shown_gives_way_to_another_students(room, code):
    join(room, "ann", "bo")
    send(room, "ann", 1, check(code=code))
    assert example_of(LAB, room.troubles()[0]) == ""
    send(room, "bo", 2, check())
    assert example_of(LAB, room.troubles()[0]) == FIRST_TILE_DECIDES.strip()


@pytest.mark.parametrize(("problem", "part"), [("p1", "bill ="), ("p2", "while"), ("p3", "class")])
def test_the_projector_has_an_example_where_the_answer_is_no_function(problem, part):
    tour = open_lab("tour")
    own = tour.problem(problem)
    assert part in anonymous(own.solution, "Max", tour, own)
