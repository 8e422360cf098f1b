"""Runs JupyterLab for one student on their own machine."""

import os
import secrets
from pathlib import Path
from urllib.parse import quote

from wordle_lab.ports import LOCALHOST

NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"  # its pop-up covers the panel


def run_jupyterlab(notebook: Path, port: int | None, *, open_browser: bool) -> None:
    """Serve a notebook's folder until Ctrl-C."""
    from jupyterlab.labapp import LabApp  # slow, so bad input is refused before this

    token = os.environ["JUPYTER_TOKEN"] = secrets.token_hex(24)
    page = f"/lab/tree/{quote(notebook.name)}"
    server = LabApp.initialize_server(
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
        ]
    )
    page_config = server.web_app.settings.setdefault("page_config_data", {})
    page_config.setdefault("disabledExtensions", []).append(NEWS_PLUGIN)

    def announce() -> None:
        print(f"Wordle Lab is at http://{LOCALHOST}:{server.port}{page}?token={token}")
        print(f"Your work is kept in {notebook.parent}. Press Ctrl-C here to stop.", flush=True)

    server.io_loop.add_callback(announce)
    server.start()
