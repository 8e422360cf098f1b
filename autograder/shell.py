"""Writes commands so that they run when the user pastes them into their terminal.

After run.py or pipx, our environment's programs aren't on the user's path. `wordle-lab` is then
named by its whole path, and it runs the others.

    command("wordle-lab", "review", "week 3")  # /lab/.venv/bin/wordle-lab review 'week 3'
"""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

OURS = "wordle-lab"
TOOLS = ("jupyter", "nbgrader")
USERS_PATH = os.environ.get("PATH", "")  # taken before we put our own programs on it
_MENTION = re.compile(rf"(?<=`)({'|'.join([OURS, *TOOLS])})(?= [^`]+`)")


def command(program: str, *arguments: object) -> str:
    words = [*_way_to(program), *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def runnable(message: str) -> str:
    """A message in which each `command between backticks` can be pasted."""
    return _MENTION.sub(lambda found: command(found[1]), message)


def _way_to(program: str) -> list[str]:
    own = shutil.which(program, path=sysconfig.get_path("scripts"))
    theirs = shutil.which(program, path=USERS_PATH)
    if not own or (theirs and Path(own).samefile(theirs)):
        return [program]
    return [*_way_to(OURS), program] if program in TOOLS else [own]
