"""A campaign's SQLite file: its layout, its transactions, and its failures in plain words."""

import errno
import secrets
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from rulespkg.refusal import Refusal

FORMAT = 1
APPLICATION = 0x4F53524B  # "OSRK"
PATIENCE = 20  # seconds to wait for another writer
LAYOUT = f"""
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (0);
CREATE TABLE fields (
    owner TEXT, field TEXT, value TEXT NOT NULL, PRIMARY KEY (owner, field)
) WITHOUT ROWID;
CREATE TABLE log (
    number INTEGER PRIMARY KEY, state TEXT NOT NULL, takes_back INTEGER, story TEXT NOT NULL
);
CREATE INDEX log_by_state ON log (state, number);
CREATE INDEX log_taking_back ON log (takes_back) WHERE takes_back IS NOT NULL;
CREATE TABLE edits (
    entry INTEGER, owner TEXT, field TEXT, before TEXT, after TEXT,
    PRIMARY KEY (entry, owner, field)
) WITHOUT ROWID;
CREATE INDEX edits_by_field ON edits (owner, field, entry);
CREATE INDEX edits_changing ON edits (owner, field, entry) WHERE before <> after;
CREATE INDEX edits_by_owner ON edits (owner, entry);
"""
_FULL = "The disk is full, so nothing was saved. Free some space and try again."
_READ_ONLY = "Nothing was saved, because {path} or its folder is read-only."
_GONE = "Cannot open {path}. It may have been removed, or be read-only."
_DAMAGED = (
    "The campaign file {path} is damaged, and has been left as it is. "
    "Put back a copy of it, or upload a download of the campaign."
)
_FAILURES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_READONLY_DBMOVED: _GONE,
    sqlite3.SQLITE_CANTOPEN: _GONE,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_BUSY: "Another program is holding {path}, so nothing was saved. Try again.",
    sqlite3.SQLITE_IOERR: "The disk failed or is full, so nothing was saved to {path}.",
}


def damaged(path: object) -> Refusal:
    return Refusal(_DAMAGED.format(path=path))


def too_new(version: int) -> Refusal:
    return Refusal(
        f"This campaign is in format {version}, and this kit reads up to format {FORMAT}. "
        "It has been left untouched; open it with a newer kit."
    )


@contextmanager
def plain_failures(path: object) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # SQLite may quote damaged bytes
        code = getattr(error, "sqlite_errorcode", 0)
        message = _FAILURES.get(code) or _FAILURES.get(code & 0xFF, _DAMAGED)
        raise Refusal(message.format(path=path)) from error
    except OSError as error:
        denied = error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
        other = _READ_ONLY if denied else "Nothing was saved to {path}: {why}."
        message = _FULL if error.errno == errno.ENOSPC else other
        raise Refusal(message.format(path=path, why=error.strerror)) from error


class Database:
    """A campaign file; with no path, one in memory that lasts as long as this object."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._sound: tuple[int, int] | None = None  # the file's stamp when last known to be sound
        self._turn: AbstractContextManager[object] = nullcontext()
        if path:
            self._uri = f"{path.absolute().as_uri()}?mode=rw"
        else:
            self._uri = f"file:{secrets.token_hex()}?mode=memory&cache=shared"
            self._turn = threading.RLock()  # in memory, SQLite fails where it would wait on a file
            keeper = sqlite3.connect(self._uri, uri=True, check_same_thread=False)
            keeper.executescript(LAYOUT)
            weakref.finalize(self, keeper.close)

    @classmethod
    def create(cls, path: Path) -> "Database":
        with plain_failures(path.parent):
            path.touch(exist_ok=False)
            with closing(sqlite3.connect(path)) as db:
                db.executescript(f"BEGIN; {LAYOUT} COMMIT;")
        return cls(path)

    def connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._uri, uri=True, timeout=PATIENCE, isolation_level=None)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """One consistent view; a write is committed whole, or (on any error) not at all."""
        with self._turn, plain_failures(self.path), closing(self.connect()) as db:
            self._check_format(db)  # first, since a newer layout may not even parse
            if write:
                db.execute("PRAGMA synchronous = EXTRA")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if write:
                self._check_format(db)  # a newer kit may have migrated it while this one waited
                self._check_pages(db)
            yield db
            if write:
                db.execute("UPDATE revision SET number = number + 1")
                db.execute("COMMIT")
                self._sound = self._stamp()

    def _check_format(self, db: sqlite3.Connection) -> None:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION or version < 1:
            raise damaged(self.path)
        if version > FORMAT:
            raise too_new(version)

    def _check_pages(self, db: sqlite3.Connection) -> None:
        """Reading every page takes time, so only a write does it, if others touched the file."""
        if self.path and not (self._sound and self._sound == self._stamp()):
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise damaged(self.path)

    def _stamp(self) -> tuple[int, int] | None:
        try:
            found = self.path.stat() if self.path else None
        except OSError:
            return None
        return found and (found.st_mtime_ns, found.st_size)
