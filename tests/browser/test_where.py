from playwright.sync_api import expect

ALLOWS_SIXTY = """\
def to_minutes(hours, minutes):
    if hours < 0 or minutes < 0:
        raise ValueError
    if minutes > 60:
        raise ValueError
    return hours * 60 + minutes"""


def test_where_marks_the_line_and_then_asks_about_it(open_lab):
    lab = open_lab({"p6": ALLOWS_SIXTY, "p2": "def average(numbers):\n    return 'no'"}, "warmup")
    verdict, cell = lab.check("p6", "failed"), lab.cell("p6-answer")
    lab.press("p6", "Where?")
    expect(verdict).to_contain_text("Look at line 4: if minutes > 60:")
    band = cell.locator(".cm-content").evaluate("""content => {
        const [style, line] = [getComputedStyle(content), content.children[3]];
        const top = line.offsetTop - content.children[0].offsetTop;
        return [style.backgroundImage, parseFloat(style.backgroundPositionY) - top];
    }""")
    assert "gradient" in band[0]
    assert abs(band[1]) < 2
    lab.press("p6", "What about it?")
    expect(verdict).to_contain_text("What happens when the two are equal?")
    expect(verdict.locator(".wordle-where")).not_to_contain_text(">=")

    lab.edit("p6-answer", "\n" + ALLOWS_SIXTY)
    expect(lab.page.locator(".wordle-has-line")).to_have_count(0)

    verdict = lab.check("p2", "failed")
    lab.press("p2", "Where?")
    expect(verdict).to_contain_text("No line was found")
    expect(verdict.get_by_role("button", name="Step through")).to_be_focused()
