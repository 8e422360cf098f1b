"""Drives real JupyterLab in real Chromium, as a student would. Benchmarks use it too."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright

from run import BROWSERS, CHROMIUM
from tests.support import WORDLE_LAB, notebook_with
from wordle_lab.flooding import MOST_LINES

LAPTOP = {"width": 1366, "height": 768}
HALF_A_LAPTOP = {"width": 683, "height": 768}
PATIENCE_MS = 45_000
STOP_SECONDS = 15
# A test's page is gone before optimising its scripts would pay.
THRIFTY = ("--js-flags=--no-opt --min-semi-space-size=32", "--disable-gpu")
LETTERS = {"correct": "g", "present": "y", "absent": "-", "typed": "?", "empty": " "}
STATES = {letter: state for state, letter in LETTERS.items()}

expect.set_options(timeout=PATIENCE_MS)


def double_click(control):
    """Slowly enough for the first click to change what is under the second."""
    control.dblclick(delay=120)


@contextmanager
def chromium(*arguments):
    with sync_playwright() as playwright, launched(playwright.chromium, *arguments) as browser:
        yield browser


def launched(browser_type, *arguments):
    """The system's Chromium if there is one, else the one that Playwright installed."""
    executable = next(filter(None, map(shutil.which, BROWSERS[CHROMIUM])), None)
    return browser_type.launch(executable_path=executable, args=arguments)


@contextmanager
def new_profile(browser, **options):
    """A page in a browser that has never seen the lab."""
    with browser.new_context(**{"viewport": LAPTOP, **options}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())  # "leave this page?"
        yield page


def private_jupyter(home):
    """An environment in which Jupyter keeps its settings and workspaces under `home`."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names.append("WORDLE_LAB_HOME")
    return {**os.environ, **{name: str(home / name.lower()) for name in names}}


@contextmanager
def serving(*arguments, env=None, program=WORDLE_LAB):
    """Run a command that serves a page, and give the address that it prints."""
    command = [*program, *map(str, arguments), "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(STOP_SECONDS)
            server.kill()  # so that a server that hangs can't hold up the run


def cell_ids(lab="wordle"):
    return [cell["id"] for cell in notebook_with({}, lab)["cells"]]


class Board:
    """The panel, wherever it is shown."""

    def __init__(self, page):
        self.page = page
        self.panel = page.locator(".wordle-panel")
        self.message = self.panel.locator("[role=status]")
        self.tiles = self.panel.locator(".wordle-tile")

    def guess(self, word):
        self.tiles.first.click()
        self.page.keyboard.type(word)
        self.page.keyboard.press("Enter")

    def erase(self):
        for _ in range(5):
            self.key("backspace").click()

    def key(self, name):
        return self.panel.locator(f".wordle-key[data-key={name}]")

    def new_game(self):
        self.panel.get_by_role("button", name="New Game").click()
        give_up = self.page.get_by_role("button", name="Give up")
        is_clear = self.tiles.first.and_(self.page.locator("[data-state=empty]"))
        expect(give_up.or_(is_clear).first).to_be_visible()
        if give_up.is_visible():
            give_up.click()
        self.expect_row(0, "     ")

    def expect_row(self, row, pattern):
        for i, letter in enumerate(pattern):
            expect(self.tiles.nth(5 * row + i)).to_have_attribute("data-state", STATES[letter])

    def expect_chip(self, problem, progress):
        chip = self.panel.locator(f"[data-chip={problem}]")
        expect(chip).to_have_attribute("data-progress", progress)

    @property
    def target(self):
        return self.panel.locator(".wordle-peek strong").text_content()


class LabPage(Board):
    """A lab's notebook. Cells are found by their place in the notebook as it is handed out."""

    def __init__(self, page, lab="wordle"):
        super().__init__(page)
        self.notebook = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
        self.banner = self.notebook.locator(".wordle-banner")
        self.cell_ids = cell_ids(lab)

    def open(self, url):
        self.page.goto(url)
        self.wait_for_kernel()
        return self

    def wait_for_kernel(self):
        # While its element is missing, `expect` would describe the whole page at every poll.
        for sign in (
            ".jp-Toolbar-kernelName:has-text('Python')",
            ".jp-Notebook-ExecutionIndicator[data-status=idle]",
        ):
            self.notebook.locator(sign).wait_for(state="attached")

    def cell(self, cell_id):
        index = self.cell_ids.index(cell_id)
        return self.notebook.locator(f".jp-Cell[data-windowed-list-index='{index}']")

    def edit(self, cell_id, source):
        self.cell(cell_id).scroll_into_view_if_needed()
        self.cell(cell_id).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, cell_id, source=None):
        cell = self.cell(cell_id)
        if source is None:
            cell.scroll_into_view_if_needed()
            cell.locator(
                ".jp-InputPrompt, .jp-InputPlaceholder .jp-Placeholder-prompt"
            ).first.click()
        else:
            self.edit(cell_id, source)
        self.page.keyboard.press("Control+Enter")

    def stop(self, cell_id):
        self.press_banner("Stop Python")
        expect(self.output(cell_id)).to_contain_text("KeyboardInterrupt")

    def flood(self, cell_id):
        """Run a loop that prints for ever, and stop it."""
        self.run(cell_id, "i = 0\nwhile i < 5:\n    print(i)")
        expect(self.output(cell_id)).to_contain_text("a loop may never end")
        self.stop(cell_id)
        assert len(self.output(cell_id).inner_text().split("\n")) < MOST_LINES + 20
        expect(self.output(cell_id)).not_to_contain_text("flooding.py")

    def upload(self, path):
        """Over the file of that name."""
        if not (uploader := self.page.get_by_title("Upload Files").first).is_visible():
            self.page.get_by_role("tab", name="File Browser").click()
        with self.page.expect_file_chooser() as chooser:
            uploader.click()
        chooser.value.set_files(path)
        self.page.get_by_role("button", name="Overwrite").click()

    def output(self, cell_id):
        return self.cell(cell_id).locator(".jp-OutputArea")

    def start_game(self):
        self.run("setup")
        expect(self.tiles).to_have_count(30)
        expect(self.panel).not_to_have_attribute("data-asleep", "")
        expect(self.panel).to_be_visible()

    def press_banner(self, label):
        self.banner.get_by_role("button", name=label).click()

    def resume(self):
        self.press_banner("Resume with my answers")

    def verdict(self, problem):
        return self.notebook.locator(f".wordle-check[data-problem={problem}]")

    def press(self, problem, label):
        self.cell(f"{problem}-check").scroll_into_view_if_needed()
        self.verdict(problem).get_by_role("button", name=label).first.click()

    def check(self, problem, status):
        self.press(problem, "Check")
        expect(self.verdict(problem)).to_have_attribute("data-status", status)
        return self.verdict(problem)

    def expect_status(self, problem, status):
        self.cell(f"{problem}-check").scroll_into_view_if_needed()
        expect(self.verdict(problem)).to_have_attribute("data-status", status)

    def rename(self, name, becomes=None):
        self.menu("File", "Rename Notebook…")
        self.page.locator(".jp-Dialog input").fill(name)
        self.page.keyboard.press("Enter")
        tab = self.page.locator("#jp-main-dock-panel .lm-mod-current")
        expect(tab).to_have_text(becomes or name)

    def wait_until_saved(self):
        expect(self.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)

    def saving(self):
        """A context in which the notebook must be sent to the server."""
        return self.page.expect_response(
            lambda response: response.request.method == "PUT" and ".ipynb" in response.url
        )

    def menu(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def restart_kernel(self):
        self.menu("Kernel", "Restart Kernel…")
        self.page.locator(".jp-Dialog .jp-mod-accept").click()

    def save(self):
        with self.saving():
            self.notebook.locator("[data-command='docmanager:save']").click()
