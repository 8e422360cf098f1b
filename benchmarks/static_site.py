"""The static site's size, and its time to a playable board beside that of `wordle-lab start`.

python -m benchmarks.static_site
"""

import gzip
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.browser.driver import LAPTOP, PATIENCE_MS, LabPage, chromium, private_jupyter, serving
from tests.deployment.static_host import SitePage, static_host
from tests.support import wordle_lab

ROUNDS = 3
MB = 1e6


def seconds_to_play(browser: Any, kind: Any, url: str, fetched: set[str]) -> float:
    """From opening the link in a new profile to the colours of a first guess."""
    with browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", lambda request: fetched.add(urlsplit(request.url).path[1:]))
        lab = kind(context.new_page())
        started = time.perf_counter()
        lab.open(url).start_game()
        lab.guess("crane")
        lab.expect_row(0, "-----")
        return time.perf_counter() - started


def report_size(label: str, paths: list[Path]) -> None:
    contents = [path.read_bytes() for path in paths if path.is_file()]
    plain = sum(map(len, contents)) / MB
    packed = sum(len(gzip.compress(each, 6)) for each in contents) / MB
    print(f"{label}: {len(contents)} files, {plain:.1f} MB, {packed:.1f} MB with gzip")


def main(scratch: Path) -> None:
    site = scratch / "site"
    wordle_lab("site", site).check_returncode()
    fetched: set[str] = set()
    on_site, on_server = [], []
    with chromium() as browser, static_host(site) as site_url:
        for number in range(ROUNDS):
            on_site.append(seconds_to_play(browser, SitePage, site_url, fetched))
            home = scratch / str(number)
            with serving("start", home / "work", env=private_jupyter(home)) as url:
                on_server.append(seconds_to_play(browser, LabPage, url, set()))
    report_size("whole site", list(site.rglob("*")))
    report_size("first visit", [site / name for name in fetched])
    for label, times in (("site", on_site), ("local JupyterLab", on_server)):
        print(f"{label}: {statistics.median(times):.1f} s ({min(times):.1f} to {max(times):.1f})")
    print(f"ratio: {statistics.median(on_site) / statistics.median(on_server):.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
