"""Caps what a cell shows, in the kernel, so that a loop that prints can't bury the page."""

import sys
from collections import deque
from functools import cache
from types import TracebackType
from typing import Any

MOST_LINES = 5_000  # the word list fits, at one word to a line
MOST_CHARACTERS = 200_000
LINES_FOR_A_DISPLAY = 25  # each is an output of its own, which costs the page far more than a line
MOST_FLUSHES = 500  # each is a message; later text goes out by the kernel's own timer
LAST_LINES, LAST_CHARACTERS, LAST_WRITES = 10, 2_000, 200
STREAMS = ("stdout", "stderr")
FLOODED = (
    "This cell prints too much, so the rest isn't shown. If it keeps running, a loop may never "
    "end. Stop Python, and check that something in the loop changes its condition.\n"
)


@cache
def cap_output(shell: Any) -> None:
    """From the next cell on. Asking again changes nothing."""
    cap = _Cap(shell.display_pub)
    shell.events.register("pre_run_cell", cap.begin)
    shell.events.register("post_run_cell", cap.end)
    shell.set_custom_exc((KeyboardInterrupt,), _show_where_it_stopped)


def _show_where_it_stopped(
    shell: Any, kind: type, error: BaseException, traceback: TracebackType, **options: Any
) -> None:
    """End the traceback at the student's line, not somewhere inside `print` or `input`."""
    last_own = each = traceback
    while each.tb_next:
        each = each.tb_next
        last_own = each if each.tb_frame.f_globals is shell.user_ns else last_own
    last_own.tb_next = None
    shell.showtraceback((kind, error, traceback), **options)


class _Cap:
    """What the running cell may still show. Past that it runs on, and only its end is kept."""

    def __init__(self, publisher: Any) -> None:
        self.last_writes: deque[str] = deque(maxlen=LAST_WRITES)
        self.streams: dict[str, _CappedStream] = {}  # empty between cells
        self._publish, self._clear = publisher.publish, publisher.clear_output
        publisher.publish, publisher.clear_output = self.publish, self.clear_output
        self._refill()

    def begin(self, *_: object) -> None:
        self._uncover()  # JupyterLite announces no end for a cell that awaits
        self._refill()
        for name in STREAMS:
            self.streams[name] = _CappedStream(getattr(sys, name), self)
            setattr(sys, name, self.streams[name])

    def end(self, result: Any) -> None:
        ending = "".join(map(str, self.last_writes))[-LAST_CHARACTERS:].splitlines()[-LAST_LINES:]
        self._uncover()
        self._refill()
        if ending and not isinstance(result and result.error_in_exec, KeyboardInterrupt):
            print("The last lines that it printed:", *ending, sep="\n")

    def spend(self, lines: int, characters: int = 0) -> None:
        self.lines -= lines
        self.characters -= characters
        if self.is_spent:
            self._flush()
            self.streams["stderr"].uncapped.write(FLOODED)
            self._flush()

    @property
    def is_spent(self) -> bool:
        return self.lines <= 0 or self.characters <= 0

    def publish(self, *arguments: Any, **options: Any) -> None:
        if not self.is_spent:
            self._flush()
            self._publish(*arguments, **options)
            if self.streams and not options.get("update"):
                self.spend(LINES_FOR_A_DISPLAY)

    def clear_output(self, *arguments: Any, **options: Any) -> None:
        """An animation may go on for as long as it likes."""
        self._flush()
        self._clear(*arguments, **options)
        self._refill()

    def _flush(self) -> None:
        for stream in self.streams.values():
            stream.uncapped.flush()

    def _refill(self) -> None:
        self.lines, self.characters = MOST_LINES, MOST_CHARACTERS
        self.last_writes.clear()

    def _uncover(self) -> None:
        for name in STREAMS:
            if isinstance(stream := getattr(sys, name), _CappedStream):
                setattr(sys, name, stream.uncapped)
        self.streams = {}


class _CappedStream:
    def __init__(self, uncapped: Any, cap: _Cap) -> None:
        self.uncapped = uncapped
        self._cap = cap
        self._flushes = 0

    def write(self, text: str) -> int:
        cap = self._cap
        if cap.is_spent:
            cap.last_writes.append(text[-LAST_CHARACTERS:])
        elif cap.streams:
            shown = text[: cap.characters]
            rest = shown.split("\n", cap.lines)[cap.lines :]
            shown = shown.removesuffix("".join(rest))
            self.uncapped.write(shown)
            cap.spend(shown.count("\n"), len(shown))
            if len(shown) < len(text):
                cap.last_writes.append(text[len(shown) :][-LAST_CHARACTERS:])
        else:  # a logger or a thread has kept this stream
            self.uncapped.write(text)
        return len(text)

    def flush(self) -> None:
        self._flushes += 1
        if self._flushes <= MOST_FLUSHES or not self._cap.streams:
            self.uncapped.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.uncapped, name)
