"""Each system's layout, zipped and unpacked, and each limit."""

import io
import os
import stat
import zipfile
from datetime import datetime, timezone

import pytest

from autograder.errors import InputError
from autograder.intake import Identity, find_submissions, limits

LAB_IDS = ("wordle", "solver")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A zip of `files`. In a list of paths, each file holds its own path."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for path, content in contents(files).items():
            archive.writestr(path, content)
    return buffer.getvalue()


def contents(files):
    return files if isinstance(files, dict) else {path: path.encode() for path in files}


def unpack(folder, files):
    for path, content in contents(files).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def by_student(path, **options):
    return {
        found.student: found for found in find_submissions(path, LAB_IDS, **options).submissions
    }


def file_names(submissions):
    return {label: [file.name for file in found.files] for label, found in submissions.items()}


def cause(submission):
    with pytest.raises(InputError) as raised:
        submission.files[0].read()
    return str(raised.value)


@pytest.fixture(params=["folder", "zip", "outer folders", "zip in a zip"])
def find(request, tmp_path):
    def find_in(files):
        if request.param == "folder":
            return by_student(unpack(tmp_path, files))
        if request.param == "outer folders":
            files = {f"Autumn/class/{path}": data for path, data in contents(files).items()}
        elif request.param == "zip in a zip":
            files = {"download.zip": zipped(files)}
        return by_student(unpack(tmp_path, {"all.zip": zipped(files)}) / "all.zip")

    return find_in


def test_a_flat_folder_with_junk(find):
    junk = ["__MACOSX/._s1.ipynb", ".DS_Store", ".ipynb_checkpoints/s1-checkpoint.ipynb"]
    found = find(["s1.py", "s1.ipynb", "s2.ipynb", "s3.pdf", "wordle.ipynb", *junk])
    assert file_names(found) == {
        "s1": ["s1.ipynb", "s1.py"],
        "s2": ["s2.ipynb"],
        "s3": ["s3.pdf"],
        "wordle": ["wordle.ipynb"],
    }
    assert found["s2"].files[0].read() == b"s2.ipynb"


def test_a_folder_or_zip_for_each_student(find):
    files = contents(
        [
            *("s1/solver.ipynb", "s1/Untitled.ipynb", "s1/wordle.ipynb"),
            *("s2/lab/wordle.ipynb", "s2/lab/data/a.txt", "s2/lab/pictures/b.png"),
            *("s3/mine.ipynb", "s3/extra.py", "s5/.ipynb_checkpoints/a.ipynb", "s5/a.pdf"),
        ]
    )
    assert file_names(find({**files, "s4.zip": zipped(["work/wordle.ipynb"])})) == {
        "s1": ["wordle.ipynb", "Untitled.ipynb", "solver.ipynb"],
        "s2": ["wordle.ipynb", "a.txt", "b.png"],
        "s3": ["mine.ipynb", "extra.py"],
        "s4": ["wordle.ipynb"],
        "s5": ["a.pdf"],
    }


def test_a_picture_named_like_canvas_stays_with_its_student(find):
    assert find(["s1/wordle.ipynb", "s1/img_2024_10_a.png", "s2/a.py"]).keys() == {"s1", "s2"}


@pytest.mark.parametrize("drafts", [("try1", "try2"), ("monday", "tuesday", "wednesday")])
def test_drafts_in_a_folder_beside_a_classmates_are_one_students(find, drafts):
    found = find([*(f"a123/{name}.ipynb" for name in drafts), "b456/wordle.ipynb"])
    assert {name: len(each.files) for name, each in found.items()} == {
        "a123": len(drafts),
        "b456": 1,
    }


def test_a_section_beside_one_students_folder_is_still_a_section(find):
    assert len(find([*(f"am/s{n}.ipynb" for n in range(11, 19)), "s20/wordle.ipynb"])) == 9


@pytest.mark.parametrize("zone", ["UTC", "CEST", "CET", "EST"])
def test_a_timestamp_is_read_as_nbgrader_reads_it(tmp_path, zone):
    from nbgrader.utils import parse_utc

    stamp = f"2024-09-24 21:26:00.123456 {zone}"
    files = {"submitted/s1/wordle/a.py": b"", "submitted/s1/wordle/timestamp.txt": stamp.encode()}
    [found] = by_student(unpack(tmp_path, files)).values()
    assert found.timestamp == parse_utc(stamp).replace(tzinfo=timezone.utc)


def test_a_class_of_one(find):
    assert file_names(find(["s1/wordle.ipynb"])) == {"s1": ["wordle.ipynb"]}


def test_sections_keep_namesakes_apart(find):
    found = find(["am/s1.ipynb", "am/s2.ipynb", "pm/s1.ipynb", "pm/s3.ipynb"])
    assert len(found) == len({submission.slug for submission in found.values()}) == 4


def test_canvas(find):
    found = find(
        [
            "onestudent_LATE_11_900_wordle.ipynb",
            "onestudent_LATE_11_1000_wordle-1.ipynb",
            "onestudent_LATE_11_1001_solver.ipynb",
            "onestudent_12_902_my_2_3_lab.py",
            "twostudent_13_text.html",
            "anon_aB3x9_903_wordle.ipynb",
        ]
    )
    assert file_names(found) == {
        "aB3x9": ["wordle.ipynb"],
        "onestudent (11)": ["wordle.ipynb", "wordle.ipynb", "solver.ipynb"],
        "onestudent (12)": ["my_2_3_lab.py"],
        "twostudent": ["twostudent_13_text.html"],
    }
    first = found["onestudent (11)"]
    assert first.identity == Identity("canvas", "11", name="onestudent")
    assert not first.superseded
    assert first.late and not found["twostudent"].late


@pytest.mark.parametrize(
    ("name", "identity", "own_name"),
    [
        ("lab2_LATE_102_9_wordle.py", Identity("canvas", "102", name="lab2"), "wordle.py"),
        ("LATE_anon_Qw7z2_9002_wordle.py", Identity("canvas", "Qw7z2"), "wordle.py"),
        ("jo_LATE_7_9002_wordle-1.v2.py", Identity("canvas", "7", name="jo"), "wordle.v2.py"),
    ],
)
def test_canvas_groups_anonymous_work_and_second_uploads(tmp_path, name, identity, own_name):
    [found] = by_student(unpack(tmp_path, [name])).values()
    assert (found.identity, found.late, found.files[0].name) == (identity, True, own_name)


def test_a_file_added_by_hand_joins_its_student(find):
    found = find(["jonesjo_LATE_11_900_lab.pdf", "leeal_12_901_lab.py", "jonesjo.ipynb"])
    assert file_names(found) == {"jonesjo": ["jonesjo.ipynb", "lab.pdf"], "leeal": ["lab.py"]}
    assert found["jonesjo"].late


@pytest.mark.parametrize("start", ["wordle_2024_10", "cs101_2024_10"])
def test_names_that_only_look_like_canvas(find, start):
    assert len(find([f"{start}_s1.ipynb", f"{start}_s2.ipynb"])) == 2


@pytest.mark.parametrize("joint", ["_/", "/", "_"])
def test_moodle(find, joint):
    found = find([f"Student One_{n}_assignsubmission_file{joint}wordle.ipynb" for n in (7, 8)])
    assert file_names(found) == {f"Student One ({n})": ["wordle.ipynb"] for n in (7, 8)}
    assert found["Student One (7)"].identity == Identity("moodle", "7", name="Student One")


def test_blackboard(find):
    one, two = "Lab_1_s_one_attempt_2024-09-2", "Lab_1_two_attempt_2024-09-2"
    found = find(
        {
            f"{one}4-10-00-00_wordle.ipynb": b"old",
            f"{one}5-09-00-00_wordle.py": b"new",
            f"{one}6-09-00-00.txt": b"Name: Student One (s_one)\r\n",
            f"{two}4-10-00-00.txt": b"",
        }
    )
    assert found.keys() == {"s_one", "two"}
    first = found["s_one"]
    assert first.identity == Identity("blackboard", "", "s_one", "Student One")
    assert [(f.read(), f.attempt) for f in first.files + first.superseded] == [
        (b"new", 2),
        (b"old", 1),
    ]
    assert "has no file" in first.notes[0]


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(find, joint):
    times = ["Sep 24, 2024 1159 AM", "Sep 24, 2024 1230 PM", "Sep 24, 2024 126 PM"]
    paths = [f"1-50 - Student One - {time}{joint}wordle.ipynb" for time in times]
    found = find([*paths, f"2-50 - Student One - {times[0]}{joint}a.py", "index.html"])
    assert found.keys() == {"Student One (1)", "Student One (2)"}
    first = found["Student One (1)"]
    assert first.timestamp == datetime(2024, 9, 24, 13, 26)
    assert [file.read().decode() for file in first.superseded + first.files] == paths


def test_dates_that_cannot_be_read_are_not_guessed(find):
    [found] = find([f"1-50 - Student One - {d} okt 2024 926/a.py" for d in (9, 10)]).values()
    assert len(found.files) == 2 and "can't be read" in found.notes[0]


def test_an_nbgrader_course(tmp_path):
    files = ["source/wordle/wordle.ipynb", "submitted/s1/ps1/a.ipynb"]
    files += ["submitted/s1/wordle/renamed.ipynb", "submitted/s1/solver/solver.ipynb"]
    stamps = {
        f"submitted/{s}/wordle/timestamp.txt": b"2024-09-24 21:26:00 UTC" for s in ("s1", "s2")
    }
    intake = find_submissions(unpack(tmp_path, contents(files) | stamps), LAB_IDS)
    solver, wordle, empty = intake.submissions
    assert intake.course == tmp_path.resolve() and "ps1" in intake.notes[0]
    assert (solver.student, solver.assignment, solver.slug) == ("s1", "solver", "s1-solver")
    assert [file.path for file in wordle.files] == ["submitted/s1/wordle/renamed.ipynb"]
    assert wordle.timestamp == datetime(2024, 9, 24, 21, 26, tzinfo=timezone.utc)
    assert "holds no file" in cause(empty)
    assert by_student(tmp_path / "submitted").keys() == {"s1", "s2"}


def test_a_single_file(tmp_path):
    [file] = by_student(unpack(tmp_path, ["s1.py"]) / "s1.py")["s1"].files
    assert (file.path, file.read()) == ("s1.py", b"s1.py")


def test_the_output_folder_is_left_out(tmp_path):
    unpack(tmp_path, ["s1.py", "out/report.html"])
    assert by_student(tmp_path, exclude=[tmp_path / "out"]).keys() == {"s1"}


@pytest.mark.parametrize("codec", ["utf-8", "cp437"])
def test_names_in_a_zip_that_does_not_state_its_encoding(tmp_path, codec):
    name = "sé".encode(codec)
    content = zipped({"X" * len(name) + ".py": b""}).replace(b"X" * len(name), name)
    assert by_student(unpack(tmp_path, {"a.zip": content}) / "a.zip").keys() == {"sé"}


def test_odd_paths_in_a_zip_write_nothing(tmp_path):
    content = zipped(["../s1.py", "/s2.py", "s3\\wordle.py", "con.py", "S1.py"])
    found = by_student(unpack(tmp_path, {"in/a.zip": content}) / "in/a.zip")
    assert [s.slug for s in found.values()] == ["S1", "con_", "s1-2", "s2", "s3"]
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]


def test_a_name_twice_in_a_zip(tmp_path):
    content = zipped({"s1.py": b"one", "s2.py": b"two"}).replace(b"s2.py", b"s1.py")
    files = by_student(unpack(tmp_path, {"a.zip": content}) / "a.zip")["s1"].files
    assert [file.read() for file in files] == [b"one", b"two"]


def test_links_and_special_files_are_not_opened(tmp_path):
    link = zipfile.ZipInfo("wordle.ipynb")
    link.external_attr = stat.S_IFLNK << 16
    unpack(tmp_path, {"s1.py": b"", "s2.zip": zipped({link: b"../s1.py"})})
    assert "link" in cause(by_student(tmp_path)["s2"])
    if hasattr(os, "mkfifo"):
        (tmp_path / "s3.py").symlink_to(tmp_path / "s1.py")
        os.mkfifo(tmp_path / "s4.py")
        found = by_student(tmp_path)
        assert "link" in cause(found["s3"]) and "ordinary" in cause(found["s4"])


def bad_zips():
    good = zipped({"wordle.py": b"x = 1"}, zipfile.ZIP_STORED)
    locked = bytearray(good)
    locked[good.index(b"PK\x01\x02") + 8] |= 1
    nested = good
    for _ in range(limits.MAX_ZIP_DEPTH):
        nested = zipped({"wordle.zip": nested})
    return {
        "password": bytes(locked),
        "damaged": good.replace(b"x = 1", b"x = 2"),
        "cut short": good[:-30],
        "unusual compression": zipped(["wordle.py"], zipfile.ZIP_BZIP2),
        "zips inside": nested,
        "32 levels": zipped(["lab/" * 40 + "wordle.py"]),
        "2,000 files": zipped([f"{n}.txt" for n in range(limits.MAX_STUDENT_ENTRIES + 1)]),
        "holds no file": zipped([]),
    }


def test_a_bad_upload_costs_nobody_else(tmp_path):
    uploads = bad_zips()
    files = {f"{why}.zip": content for why, content in uploads.items()}
    found = by_student(unpack(tmp_path, {**files, "s1.py": b"fine"}))
    assert found["s1"].files[0].read() == b"fine"
    for why in uploads:
        assert why in cause(found[why])


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_STUDENT_BYTES", "MAX_INNER_ZIP_BYTES"])
def test_size_limits_for_one_student(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    content = zipped({"s1.zip": zipped({"wordle.py": bytes(200)}), "s2.py": b"fine"})
    found = by_student(unpack(tmp_path, {"a.zip": content}) / "a.zip")
    assert "limit" in cause(found["s1"]) and found["s2"].files[0].read() == b"fine"


@pytest.mark.parametrize("limit", ["MAX_CLASS_ENTRIES", "MAX_CLASS_BYTES"])
def test_limits_for_the_class(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="limit"):
        by_student(unpack(tmp_path, {"a.zip": zipped(["1.py", "2.py", "3.py"])}) / "a.zip")


@pytest.mark.parametrize(
    ("name", "message"), [("gone", "Can't use"), ("empty", "no submissions"), ("a.zip", "damaged")]
)
def test_unusable_paths(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        by_student(unpack(tmp_path, ["empty/.DS_Store", "a.zip"]) / name)
