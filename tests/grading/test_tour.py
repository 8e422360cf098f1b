"""Every kind of exercise, through `grade` and the pages that a person marks on."""

import json

from tests.grading.helpers import by_student, call, lay_out
from tests.support import notebook_with, solutions

PICTURE = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501


def test_the_tour_is_graded_without_its_data_and_its_chart_awaits_a_person(tmp_path):
    solved = notebook_with(solutions("tour") | {"p8": "draw(sales)"}, "tour")
    [chart] = [cell for cell in solved["cells"] if cell["id"] == "p8-answer"]
    chart["outputs"] = [
        {"output_type": "stream", "text": ["<b>###</b>\n"]},
        {"output_type": "display_data", "data": {"image/png": f"{PICTURE}\n"}},
        {"output_type": "display_data", "data": {"image/png": '"><script>'}},
    ]
    wrong = notebook_with(solutions("tour") | {"p2": "print('Total: 0')"}, "tour")
    files = {"s1.ipynb": json.dumps(solved).encode(), "s2.ipynb": json.dumps(wrong).encode()}
    out = tmp_path / "out"
    call("grade", lay_out(tmp_path / "in", files), "--out", out)
    entries = by_student(json.loads((out / "results.json").read_text()))
    assert [(each["lab"], each["total"], each["held"]) for each in entries.values()] == [
        ("tour", 9, ["Problem 8 is marked by hand, and has no mark yet."]),
        ("tour", 7, []),
    ]
    page = (out / "feedback/s1.html").read_text()
    assert "&lt;b&gt;###" in page
    assert page.count("<img") == page.count(f"data:image/png;base64,{PICTURE}") == 1
