"""Long work reports how far it has got; whoever is watching may show that, or raise to stop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], None]
_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda _done: None)


def report(done: float) -> None:
    """Say that this share of the work, from 0 to 1, is done."""
    _watcher.get()(done)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Send the reports made inside this block to the watcher."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def part(index: int, count: int) -> Watcher:
    """A watcher for one of several equal jobs, which reports its progress as part of the whole."""
    whole = _watcher.get()
    return lambda done: whole((index + done) / count)
