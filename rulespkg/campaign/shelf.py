"""The folder of campaigns: one file each, and a subfolder for the removed ones."""

import os
import re
import secrets
from collections import Counter
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from rulespkg.campaign.database import plain_failures
from rulespkg.campaign.state import Campaign
from rulespkg.campaign.store import History, Store
from rulespkg.refusal import Refusal, quoted

SUFFIX = ".sqlite3"


def home() -> Path:
    """Where the user's things are kept. No route serves this folder."""
    chosen = os.environ.get("RULESPKG_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("rulespkg", False)


def _move(path: Path, folder: Path) -> str:
    """Move a campaign into a folder, never over another, and give its key there."""
    key = path.stem
    while (target := folder / f"{key}{SUFFIX}").exists():
        key = f"{path.stem}-{secrets.token_hex(3)}"
    path.rename(target)
    with suppress(OSError):  # makes the move outlast a power cut; Windows cannot open a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    return key


class Shelf:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "campaigns"
        self._bin, self._bookmark = self.folder / "removed", self.folder / "current"

    def _path(self, key: str, removed: bool = False) -> Path:
        if key not in self._keys(removed):
            raise Refusal(f"There is no campaign {quoted(key)} on this machine.", "campaign")
        return (self._bin if removed else self.folder) / f"{key}{SUFFIX}"

    def _keys(self, removed: bool = False) -> list[str]:
        folder = self._bin if removed else self.folder
        return sorted(path.stem for path in folder.glob(f"[!.]*{SUFFIX}"))

    def names(self, removed: bool = False) -> dict[str, str]:
        """A distinct name for each campaign, by key. One that cannot be read is listed too."""
        found = {}
        for key in self._keys(removed):
            try:
                found[key] = Store.open(self._path(key, removed)).name()
            except Refusal:
                found[key] = f"{key} (cannot be read)"
        namesakes = Counter(found.values())
        return {
            key: f"{name} ({key.rpartition('-')[2]})" if namesakes[name] > 1 else name
            for key, name in found.items()
        }

    def open(self, key: str) -> Store:
        return Store.open(self._path(key))

    def add(self, campaign: Campaign, history: History | None = None) -> str:
        """Shelve a new campaign, and give its key. The file appears whole or not at all."""
        stem = re.sub(r"[^a-z0-9]+", "-", campaign.name.lower()).strip("-")[:30] or "campaign"
        draft = self.folder / f"{stem}-{secrets.token_hex(3)}.draft"
        with plain_failures(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                Store.create(draft, campaign, history)
                return _move(draft, self.folder)
            finally:
                with suppress(OSError):
                    draft.unlink()

    def remove(self, key: str) -> None:
        path = self._path(key)
        with suppress(Refusal):
            Store.open(path).revision()  # rolls back a crashed write, whose journal would not move
        with plain_failures(path):
            self._bin.mkdir(exist_ok=True)
            _move(path, self._bin)

    def restore(self, key: str) -> None:
        path = self._path(key, removed=True)
        with plain_failures(path):
            _move(path, self.folder)

    def current(self) -> str | None:
        """The campaign that the GM last chose, or else any."""
        keys = self._keys()
        with suppress(OSError, ValueError):
            if (marked := self._bookmark.read_text("utf-8")) in keys:
                return marked
        return next(iter(keys), None)

    def choose(self, key: str) -> None:
        with suppress(OSError):  # only a convenience: a read-only shelf can still be browsed
            self._bookmark.write_text(key, "utf-8")
