"""Joins our JavaScript and CSS files into one text each, for pages that can't fetch them."""

import re
from pathlib import Path

WEB = Path(__file__).parent / "web"
SCRIPT_IMPORT = re.compile(r'^import [^;]*? from "(\.[^"]+)";\n', re.MULTILINE)
STYLE_IMPORT = re.compile(r'^@import "([^"]+)";\n', re.MULTILINE)
NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def bundle(entry: Path) -> str:
    """A file, preceded by each file that it imports. Scripts end up sharing one scope."""
    imports = STYLE_IMPORT if entry.suffix == ".css" else SCRIPT_IMPORT
    texts: dict[Path, str] = {}

    def include(path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        for relative in imports.findall(text):
            if (imported := (path.parent / relative).resolve()) not in texts:
                include(imported)
        texts[path] = NAMED_EXPORT.sub("", imports.sub("", text))

    include(entry.resolve())
    return "\n".join(texts.values())
