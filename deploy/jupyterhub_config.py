"""JupyterHub for one class on one Linux machine, where each person has an account."""

from pathlib import Path

c = get_config()  # noqa: F821

# Passwords cross this connection, so only an HTTPS proxy on this machine may reach it.
c.JupyterHub.ip = "127.0.0.1"
c.JupyterHub.port = 8000

# class.txt has one account name on each line, the instructor's too. Nobody else gets in.
c.Authenticator.allowed_users = set(Path("class.txt").read_text(encoding="utf-8-sig").split())
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False

c.Spawner.default_url = "/lab"
c.Spawner.http_timeout = 120  # a whole room starts its servers in the same minute
c.Spawner.args = [
    # Memory comes back after an idle hour: first the kernel's, then the server's.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_connected=True",
    "--ServerApp.shutdown_no_activity_timeout=3600",
]
