"""The files that commands are given."""

from pathlib import Path

from rulespkg.refusal import Refusal


def read_past(path: Path, limit: int) -> bytes:
    """A file's bytes, stopping one past a limit: enough for its reader to refuse it at once."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
