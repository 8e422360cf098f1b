from playwright.sync_api import expect

from tests.browser.driver import LabPage, private_jupyter, serving

FILES = {
    "lab.toml": 'format = 1\nid = "sums"\ntitle = "Sums"\n[points]\np1 = 1\n',
    "p1/text.md": "## Problem 1\n\nDouble a number.\n",
    "p1/solution.py": "def double(n):\n    return n * 2\n",
    "p1/checks.py": "def cases():\n    return [(2,)]\n",
    "p2/text.md": "## Problem 2\n\nHalve a number.\n",
    "p2/solution.py": "def halve(n):\n    return n / 2\n",
    "p2/checks.py": "def cases():\n    return [(3,)]\n",
}


def save(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_the_preview_follows_each_save_and_keeps_what_was_typed(tmp_path, page):
    folder = tmp_path / "sums"
    save(folder, FILES | {"p1/checks.py": "def cases():\n    return [(2,]\n"})
    with serving("preview", folder, env=private_jupyter(tmp_path)) as url:
        page.goto(url)
        fault = page.locator('[data-topic="fault"]')
        expect(fault).to_contain_text("checks.py, line 2", timeout=60_000)
        with page.expect_navigation():
            save(folder, FILES)
        lab = LabPage(page)
        parts = [f"{key}-{part}" for key in ("p1", "p2") for part in ("text", "answer", "check")]
        lab.cell_ids = ["intro", "setup", *parts]
        lab.wait_for_kernel()
        lab.edit("p1-answer", "def double(n): return 4")
        lab.check("p1", "passed")

        save(folder, {"p1/text.md": "## Problem 1\n\nMake it twice as large.\n"})
        expect(page.get_by_text("Make it twice as large.").last).to_be_visible()
        save(folder, {"p1/solution.py": "def double(n):\n    return n *\n"})
        expect(fault).to_contain_text("solution.py, line 2")

        more = {
            "lab.toml": FILES["lab.toml"] + "p2 = 1\n",
            "p1/solution.py": FILES["p1/solution.py"],
        }
        save(folder, {"p1/checks.py": "def cases():\n    return [(2,), (5,)]\n", **more})
        expect(page.get_by_text("Halve a number.").last).to_be_visible()
        expect(fault).to_have_count(0)
        lab.check("p1", "failed")
        expect(lab.verdict("p1")).to_contain_text("double(5)")

        lab.press_banner("Fill in the solutions")
        lab.check("p1", "passed")
        lab.check("p2", "passed")
        lab.press_banner("Put my answers back")
        expect(lab.cell("p1-answer")).to_contain_text("return 4")
