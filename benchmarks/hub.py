"""Memory per student on JupyterHub, beside that of a student with an empty notebook. Linux only.

python -m benchmarks.hub

Memory is PSS, which divides each shared page among the processes that use it.
"""

import statistics
import tempfile
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import expect

from tests.browser.driver import LabPage, chromium
from tests.deployment.hub import INSTRUCTOR, RELEASE, HubUser, running_hub
from tests.support import solutions

STUDENTS = ["s001", "s002", "s003"]
PEER = "s004"
CLASS_SIZE = 300
MIB = 2**20


def work_on_the_lab(student: Any) -> None:
    """Check every answer, and finish a game."""
    student.shell("nbgrader fetch_assignment wordle")
    lab = student.open_lab()
    lab.start_game()
    for problem, source in solutions().items():
        lab.edit(f"{problem}-answer", source)
        lab.check(problem, "passed")
    lab.guess(lab.target)
    expect(lab.message).to_contain_text("You win")


def open_an_empty_notebook(student: Any) -> None:
    student.page.locator(".jp-LauncherCard[data-category=Notebook]").first.click()
    lab: Any = LabPage(student.page)
    lab.wait_for_kernel()


def mebibytes_by_user(hub: psutil.Process) -> dict[str, list[float]]:
    """The size of each process, oldest first. The hub and its proxy belong to the user ""."""
    sizes: dict[str, list[float]] = {}
    for process in sorted([hub, *hub.children(recursive=True)], key=psutil.Process.create_time):
        if process.status() != psutil.STATUS_ZOMBIE:
            line = [process, *process.parents()]  # a worker has no environment of its own
            line = line[: line.index(hub) + 1]
            user = max(each.environ().get("JUPYTERHUB_USER", "") for each in line)
            sizes.setdefault(user, []).append(process.memory_full_info().pss / MIB)
    return sizes


def report(sizes: dict[str, list[float]]) -> None:
    for user in ["", *STUDENTS, PEER]:
        parts = " + ".join(f"{size:.0f}" for size in sizes[user])
        print(f"{user or 'hub and proxy'}: {parts} = {sum(sizes[user]):.0f} MiB")
    each = statistics.mean(sum(sizes[student]) for student in STUDENTS)
    print(f"per student: {each:.0f} MiB, {each / sum(sizes[PEER]):.2f} times an empty notebook")
    print(f"{CLASS_SIZE} at once: {(CLASS_SIZE * each + sum(sizes[''])) / 1024:.0f} GiB")


def main(scratch: Path) -> None:
    with chromium() as browser, running_hub(scratch, [*STUDENTS, PEER]) as (url, hub):
        users: dict[str, Any] = {
            name: HubUser(browser, url, name).wait_for_server()
            for name in [INSTRUCTOR, *STUDENTS, PEER]
        }
        users[INSTRUCTOR].shell(RELEASE)
        open_an_empty_notebook(users[PEER])
        for name in STUDENTS:
            work_on_the_lab(users[name])
        report(mebibytes_by_user(hub))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
