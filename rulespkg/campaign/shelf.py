"""The folder of campaigns: one file each, and a subfolder for the removed ones."""

import os
import re
import secrets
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


class Shelf:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "campaigns"
        self._bin, self._bookmark = self.folder / "removed", self.folder / "current"

    def _path(self, key: str, removed: bool = False) -> Path:
        if key not in self._keys(removed):
            raise Refusal(f"There is no campaign {quoted(key)} on this machine.", "campaign")
        return (self._bin if removed else self.folder) / f"{key}{SUFFIX}"

    def _keys(self, removed: bool = False) -> list[str]:
        return sorted(
            path.stem for path in (self._bin if removed else self.folder).glob(f"*{SUFFIX}")
        )

    def names(self, removed: bool = False) -> dict[str, str]:
        """Each campaign's name, by key. One that cannot be read is listed too."""
        found = {}
        for key in self._keys(removed):
            try:
                found[key] = Store.open(self._path(key, removed)).name()
            except Refusal:
                found[key] = f"{key} (cannot be read)"
        return found

    def open(self, key: str) -> Store:
        return Store.open(self._path(key))

    def add(self, campaign: Campaign, history: History | None = None) -> str:
        """Shelve a new campaign, and give its key. The file appears whole or not at all."""
        stem = re.sub(r"[^a-z0-9]+", "-", campaign.name.lower()).strip("-")[:30] or "campaign"
        key = f"{stem}-{secrets.token_hex(3)}"
        draft = self.folder / f"{key}.draft"
        with plain_failures(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                Store.create(draft, campaign, history)
                draft.rename(draft.with_suffix(SUFFIX))
            finally:
                draft.unlink(missing_ok=True)
        return key

    def remove(self, key: str) -> None:
        path = self._path(key)
        with suppress(Refusal):
            Store.open(path).revision()  # rolls back a crashed write, whose journal would not move
        with plain_failures(path):
            self._bin.mkdir(exist_ok=True)
            path.rename(self._bin / path.name)

    def restore(self, key: str) -> None:
        path = self._path(key, removed=True)
        with plain_failures(path):
            path.rename(self.folder / path.name)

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
