"""Rebuild words.txt from SCOWL 2020.12.07: python data/build_words.py [SCOWL_FOLDER]."""

import codecs
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent
DEBIAN_SCOWL = Path("/usr/share/dict/scowl")
LEVELS = (10, 20, 35, 40, 50, 60)  # from the commonest words to the rarer ones
LIST_SIZE = 4615


def word_levels(scowl: Path) -> dict[str, int]:
    """Every five-letter word, with the first level that lists it."""
    levels: dict[str, int] = {}
    for level in LEVELS:
        for spelling in ("english", "american"):
            text = (scowl / f"{spelling}-words.{level}").read_text(encoding="latin-1")
            for word in re.findall(r"^[a-z]{5}$", text, flags=re.MULTILINE):
                levels.setdefault(word, level)
    return levels


def blocked_words() -> set[str]:
    """The words that must never be a target in a classroom."""
    lines = (HERE / "blocklist.txt").read_text(encoding="ascii").splitlines()
    return {codecs.decode(line, "rot13") for line in lines if not line.startswith("#")}


def choose_words(scowl: Path) -> list[str]:
    """The commonest acceptable words, in alphabetical order."""
    levels = word_levels(scowl)
    acceptable = levels.keys() - blocked_words()
    commonest_first = sorted(acceptable, key=lambda word: (levels[word], word.endswith("s"), word))
    return sorted(commonest_first[:LIST_SIZE])


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else DEBIAN_SCOWL
    if not folder.is_dir():
        sys.exit(
            f"{folder} is not a folder. Install Debian's scowl, or name SCOWL's final/ folder."
        )
    (HERE / "words.txt").write_text("\n".join(choose_words(folder)) + "\n", encoding="ascii")
