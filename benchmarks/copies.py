"""How many planted copies `grade` finds: python -m benchmarks.copies [SEED ...]"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.grading.copied_class import copied_class, pairs_in
from tests.grading.helpers import grade
from tests.support import save

STUDENTS, COPIES = 300, 20
SEEDS = (1, 2, 3)


def report(seed: int, folder: Path) -> str:
    notebooks, planted = copied_class(STUDENTS, COPIES, seed)
    for student, notebook in notebooks.items():
        save(notebook, folder / "in" / f"{student}.ipynb")
    results = grade(folder / "in", folder / "out")
    listed = pairs_in(group["students"] for group in results["similar"])
    missed = Counter(planted[pair] for pair in planted.keys() - listed)
    return (
        f"Seed {seed}: found {COPIES - missed.total()} of {COPIES} copies among {STUDENTS}, with "
        f"{len(listed - planted.keys())} false pairs. Missed, by disguise: {dict(missed)}"
    )


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:] or SEEDS):
        with tempfile.TemporaryDirectory() as folder:
            print(report(seed, Path(folder)), flush=True)
