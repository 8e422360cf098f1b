"""The one error that users are meant to see."""


class InputError(Exception):
    """Unusable input. The message names the cause and the next step."""

    @classmethod
    def from_os_error(cls, error: OSError) -> "InputError":
        place = f"Can't use {error.filename}" if error.filename else "The system refused"
        cause = error.strerror or str(error)
        return cls(f"{place}: {cause}. Check the path and its permissions, or choose another.")


def one_line(text: str) -> str:
    """For the terminal, where a file's name could otherwise forge a line of ours."""
    return "".join(ch if ch.isprintable() else ascii(ch)[1:-1] for ch in text)
