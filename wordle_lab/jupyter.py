"""Runs JupyterLab for one student on their own machine."""

import os
import secrets
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any
from urllib.parse import quote

from wordle_lab.ports import LOCALHOST

# The news pop-up covers the panel, and nbgrader's menus and buttons are for a hub.
DISTRACTIONS = ["@jupyterlab/apputils-extension:announcements", "@jupyter/nbgrader"]
NBGRADER_SERVERS = ("assignment_list", "course_list", "formgrader", "validate_assignment")


def skip_slow_import() -> None:
    """jsonschema would spend half of the start on this, for a format that Jupyter never uses."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def run_jupyterlab(
    notebook: Path,
    port: int | None,
    *,
    open_browser: bool,
    postscript: str = "",
    around: Callable[[Any], AbstractContextManager[str]] = lambda server: nullcontext(""),
) -> None:
    """Serve a notebook's folder until Ctrl-C. `around` may add to the server, and say how."""
    skip_slow_import()
    from jupyter_client.manager import KernelManager
    from jupyterlab.labapp import LabApp  # slow, so bad input is refused before this
    from traitlets.config import Config

    token = os.environ["JUPYTER_TOKEN"] = secrets.token_hex(24)
    page = f"/lab/tree/{quote(notebook.name)}"
    config = Config()
    config.ServerApp.jpserver_extensions = {
        f"nbgrader.server_extensions.{name}": False for name in NBGRADER_SERVERS
    }
    config.LabApp.log_level = "ERROR"
    if hasattr(KernelManager, "transport_encryption"):  # or asking for it stops every kernel
        config.MappingKernelManager.transport_encryption = "auto"
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        config=config,
        argv=[
            f"--ServerApp.ip={LOCALHOST}",
            f"--ServerApp.root_dir={notebook.parent}",
            f"--ServerApp.open_browser={open_browser}",
            f"--LabApp.open_browser={open_browser}",
            f"--LabApp.default_url={page}",
            "--LabApp.extension_manager=readonly",  # the default one asks the internet
            "--ServerApp.allow_root=True",
            "--ServerApp.answer_yes=True",
            "--log-level=ERROR",
            *([] if port is None else [f"--ServerApp.port={port}", "--ServerApp.port_retries=0"]),
        ],
    )
    server.web_app.settings["page_config_hook"] = _without_distractions

    def announce(advice: str) -> None:
        print(f"Wordle Lab is at http://{LOCALHOST}:{server.port}{page}?token={token}")
        kept = f"Your work is kept in {notebook.parent}."
        usual = f"{kept}\nTo stop, save your notebook, then press Ctrl-C here."
        print(f"{advice or usual}{postscript}", flush=True)

    with around(server) as advice:
        server.io_loop.add_callback(announce, advice)
        server.start()
    os._exit(0)  # it has cleaned up, but an idle thread of its own can hold up an ordinary exit


def _without_distractions(handler: object, page_config: dict[str, Any]) -> dict[str, Any]:
    disabled = {*page_config.get("disabledExtensions", ()), *DISTRACTIONS}
    return {**page_config, "disabledExtensions": sorted(disabled)}
