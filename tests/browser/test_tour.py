"""A student solves one problem of each kind."""

from playwright.sync_api import expect

from tests.support import solutions

SOLVED = solutions("tour")


def solve_the_tour(lab):
    lab.run("setup")
    lab.edit("p2-answer", SOLVED["p2"].replace("total +=", "total ="))
    till = lab.check("p2", "failed")  # without ever waiting for typing
    expect(till.locator("mark")).to_have_text(["Total: 0", "Total: 7"])
    lab.press("p2", "Step through")
    expect(till.locator(".wordle-listing")).to_contain_text("while answer")
    lab.run("load-sales")
    expect(lab.output("load-sales")).to_contain_text("41.")
    lab.edit("p5-answer", SOLVED["p5"].replace("axis=1", "axis=0"))
    expect(lab.check("p5", "failed").locator("table mark").first).to_be_visible()
    for problem, solution in SOLVED.items():
        lab.edit(f"{problem}-answer", solution)
        lab.check(problem, "passed")


def test_a_student_solves_the_tour(open_lab):
    solve_the_tour(open_lab(lab_id="tour"))
