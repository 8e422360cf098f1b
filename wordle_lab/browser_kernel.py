"""Two things that a server's kernel has and JupyterLite's lacks: Stop, and printing in batches.

A busy worker hears no message, and a static host can't allow shared memory. But a worker can
still fetch a blob's address, so the page revokes one to say "stop".
"""

import builtins
import sys
import time
from functools import cache
from importlib import import_module
from typing import Any

UNBATCHED_WRITES = 100
BATCH_SECONDS = 0.1
POLL_MS = 200
# Pyodide reads item 0 every few dozen steps, and takes a 2 for Ctrl-C.
SIGNAL = """({
  address: "",
  due: 0,
  get 0() {
    if (!this.address || Date.now() < this.due) return 0;
    this.due = Date.now() + POLL_MS;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", this.address, false);
      request.send();
      if (request.status === 200) return 0;
    } catch {}
    this.address = "";
    return 2;
  },
  set 0(value) {},
})""".replace("POLL_MS", str(POLL_MS))


def stop_when_revoked(shell: Any, address: str) -> None:
    _equip(shell).address = address


@cache
def _equip(shell: Any) -> Any:
    """Watching costs time, so only cells are watched. A Check has a time limit of its own."""
    signal = import_module("pyodide.code").run_js(SIGNAL)
    watch = import_module("pyodide_js").setInterruptBuffer
    kernel = import_module("pyodide_kernel")
    streams = _BatchedStream(kernel.stdout_stream), _BatchedStream(kernel.stderr_stream)
    sys.stdout, sys.stderr = streams
    usual_sleep = time.sleep

    def ask(*prompt: object) -> Any:
        streams[0].flush()
        return shell.input(*prompt)

    def sleep(seconds: float) -> None:
        """Pyodide's own would swallow a stop."""
        streams[0].flush()
        due = time.monotonic() + seconds
        while time.monotonic() < due:
            pass

    def begin(*_: object) -> None:
        vars(builtins)["input"] = ask  # JupyterLite puts its own back for each cell
        vars(time)["sleep"] = sleep
        signal.due = time.time() * 1000 + POLL_MS  # or a late Stop would hit the next line sent
        watch(signal)

    def end(*_: object) -> None:
        watch(None)
        time.sleep = usual_sleep
        for stream in streams:
            stream.flush()

    shell.events.register("pre_run_cell", begin)
    shell.events.register("post_run_cell", end)
    return signal


class _BatchedStream:
    """Each write would be a message, and the page needs half a minute for 20,000 of them.

    A worker has no timer to send what is held, so only a long burst of writes is held at all.
    """

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._held: list[str] = []
        self._burst = 0
        self._written_at = self._sent_at = 0.0

    def write(self, text: str) -> int:
        now = time.monotonic()
        self._burst = self._burst + 1 if now - self._written_at < BATCH_SECONDS else 0
        self._written_at = now
        self._held.append(text)
        if self._burst < UNBATCHED_WRITES or now - self._sent_at > BATCH_SECONDS:
            self.flush()
        return len(text)

    def flush(self) -> None:
        text, self._held, self._sent_at = "".join(self._held), [], time.monotonic()
        if text:
            self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
