"""Where a command's work goes: its result to a file or the terminal, its progress to stderr."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from rulespkg.progress import watching
from rulespkg.refusal import Refusal

Output = Annotated[Path | None, Parameter(help="Write to this file, and print nothing.")]
PATIENCE, WIDTH = 0.5, 30  # seconds before the bar shows, and its length


def deliver(text: str, output: Path | None, encoding: str = "utf-8") -> None:
    if not output:
        print(text, end="", flush=True)
        return
    try:
        output.write_text(text, encoding=encoding)
    except OSError as error:
        raise Refusal(f"Cannot write {output}: {error.strerror}.") from error


@contextmanager
def progress_bar() -> Iterator[None]:
    """Shown only on a terminal, and wiped when the work ends."""
    due, line = time.monotonic() + PATIENCE, ""

    def draw(done: float) -> None:
        nonlocal due, line
        if time.monotonic() > due and sys.stderr.isatty():
            due = time.monotonic() + PATIENCE / 5
            line = f"Working [{'#' * int(done * WIDTH):.<{WIDTH}}] {int(done * 100):3}%"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        with watching(draw):
            yield
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
