"""Says plainly what this system can't keep a student's code from doing."""

import sys

from autograder.sandbox import landlock, seccomp


def unprotected() -> list[str]:
    """One sentence for each guard that is missing here. On a current Linux there are none."""
    gaps = []
    if not landlock.version():
        gaps.append(
            "Files are not protected, because this system has no Landlock: a student's code can "
            "read and change all that you can, the solutions and other submissions included."
        )
    if not seccomp.is_available():
        gaps.append(
            "The network and other programs are not protected, because this system has no "
            "seccomp with libseccomp: a student's code can go online, start or stop programs, "
            "and lift its own limits."
        )
    if sys.platform != "linux":
        gaps.append("Memory is not limited on this system: a student's code can use all of it.")
    return gaps
