"""`wordle-lab live`: serve a lab to a room, with a board that shows who is stuck on what."""

import socket
import sys
import tempfile
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import psutil

from autograder.errors import InputError
from autograder.exercises.lab import Lab
from autograder.review.server import Server
from wordle_lab.labs import add_lab_argument, open_lab
from wordle_lab.live.log import Log
from wordle_lab.live.pages import routes
from wordle_lab.live.room import Room
from wordle_lab.ports import LOCALHOST, add_server_arguments, require_free
from wordle_lab.site.build import build_site

EVERY_ADDRESS = ("0.0.0.0", "::")
OPEN_FILES = 10_000  # each student's browser holds a connection or several
ONLY_HERE = "Only this computer can open these. For a room, add --host 0.0.0.0."
EXPOSED = "Anyone who can reach {place} can {download}join if they have the students' link."
UNENCRYPTED = (
    " This is plain HTTP, so names and code cross the network unencrypted. So would the board's "
    "token: open the board on this computer."
)


def add_arguments(parser: ArgumentParser) -> None:
    add_lab_argument(parser)
    about = "where to listen; 0.0.0.0 lets the room in (default: this computer only)"
    parser.add_argument("--host", metavar="H", default=LOCALHOST, help=about)
    add_server_arguments(parser, usual_port="the class's last port, or any free one")
    about = "the address that students reach it at, if that is a proxy's or another name"
    parser.add_argument("--address", metavar="URL", default="", help=about)
    about = "the class's file; a new one starts a new class (default: LAB-live.sqlite)"
    parser.add_argument("--log", metavar="FILE", type=Path, help=about)
    either = parser.add_mutually_exclusive_group()
    about = "serve the practice edition, which has the solutions"
    either.add_argument("--solutions", action="store_true", help=about)
    about = "serve only the board, for students who have the lab already"
    either.add_argument("--no-site", action="store_true", help=about)


def run(options: Namespace) -> int:
    public = _public_address(options.address)
    _require_own(options.host)
    require_free(options.port, options.host)
    lab = open_lab(options.lab or "wordle")
    path = options.log or Path(f"{lab.id}-live.sqlite")
    with closing(Log(path, lab.id)) as log, tempfile.TemporaryDirectory() as scratch:
        port = options.port or _last_port(log, options.host)
        site = None if options.no_site else _site(Path(scratch), lab, options.solutions)
        room = Room(lab, log)
        server = Server(
            routes(public, site),
            options.host,
            port,
            token=log.settings["token"],
            projector_token=log.settings["projector_token"],
            room=room,
            has_site=bool(site),
        )
        log.remember("port", str(server.port))
        own, *reachable = (_url(name, server.port) for name in names_of(options.host))
        link = server.settings["link"] = (public or reachable[0]) + log.settings["code"]
        is_proxied = public and is_loopback(options.host)
        board = f"{public if is_proxied else own}board?token={log.settings['token']}"

        def announce() -> None:
            print(f"Board: {board}\nStudents: {link}")
            if reachable[1:] and not public:
                print(f"If that is the wrong network, try --address {' or '.join(reachable[1:])}")
            print(exposure(options.host, public, has_site=bool(site)))
            if room.students:
                print(f"Resuming a class of {len(room.students)}. A new --log FILE starts anew.")
            print(f"The class is saved in {path.resolve()}. Ctrl-C stops.", flush=True)
            if not options.no_browser:  # in a thread, as some browsers are waited for
                Thread(target=webbrowser.open, args=[board], daemon=True).start()

        allow_many_connections()
        server.run(announce)
    return 0


def exposure(host: str, public: str, *, has_site: bool) -> str:
    if is_loopback(host) and not public:
        return ONLY_HERE
    place = public if is_loopback(host) else "this computer"
    exposed = EXPOSED.format(place=place, download="download the lab, and can " * has_site)
    return exposed + UNENCRYPTED * (not place.startswith("https:"))


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def names_of(host: str) -> list[str]:
    """What this computer calls the server, and then each name by which others might reach it."""
    if host not in EVERY_ADDRESS:
        return [host, host]
    family, own = (socket.AF_INET6, "::1") if host == "::" else (socket.AF_INET, LOCALHOST)
    working = [name for name, card in psutil.net_if_stats().items() if card.isup]
    cards = psutil.net_if_addrs()
    found = [e.address for name in working for e in cards.get(name, []) if e.family == family]
    usable = [e for e in found if not is_loopback(e) and not e.startswith(("169.254.", "fe80:"))]
    return [own, *(usable or [socket.gethostname()])]


def _url(name: str, port: int) -> str:
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _public_address(given: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(given)
        if parts.scheme in ("http", "https") and parts.hostname and not {*given} & {*"?# "}:
            return given.rstrip("/") + "/"
    if given:
        raise InputError(f"--address needs a URL such as https://example.edu/live/, not {given}.")
    return ""


def _require_own(host: str) -> None:
    with suppress(InputError, TypeError):  # TypeError is for a name that can't be encoded
        if host:
            return require_free(0, host)
    raise InputError(
        f"This computer has no address {host!r}. Use --host 0.0.0.0 to listen on all that it has."
    )


def _last_port(log: Log, host: str) -> int:
    """A browser keeps a student's work by host and port, so another port would hide it."""
    port = int(log.settings.get("port", 0))
    try:
        require_free(port, host)
    except InputError:
        raise InputError(
            f"This class's link has port {port}, which is in use. Free it, or choose another with "
            "--port: the link then changes, and browsers won't show the work done at the old one."
        ) from None
    return port


def _site(scratch: Path, lab: Lab, with_solutions: bool) -> Path:
    print("Building the site. The first time, this downloads about 13 MB.", file=sys.stderr)
    return build_site(scratch, [lab], "practice" if with_solutions else "graded", numpy=False)


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))
