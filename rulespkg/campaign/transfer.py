"""A whole campaign, log and all, as one JSON file."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from typing import Any, NoReturn

from rulespkg.campaign.database import FORMAT, damaged, too_new
from rulespkg.campaign.log import Edit, Entry, applied, inverse, taken_back
from rulespkg.campaign.state import Campaign
from rulespkg.campaign.store import History, Store
from rulespkg.refusal import Refusal, quoted
from rulespkg.rulebook import rulebook
from rulespkg.rules.record import Record

KIND = "rulespkg campaign"
MOST_BYTES = 100_000_000
MOST_ENTRIES = 200_000
_SIDES = ("before", "after")
_NOT_OURS = "This is not a campaign file. Choose one that the kit downloaded or exported."


class _Edit(Record):
    """An edit as the file has it. A side is left out where the field did not exist."""

    owner: str
    field: str
    before: Any = None
    after: Any = None

    def logged(self) -> Edit:
        # JSON can spell half a character or an endless number, which could never be written again.
        json.dumps([self.before, self.after], ensure_ascii=False, allow_nan=False).encode()
        given = self.model_fields_set
        sides = (json.dumps(getattr(self, side)) if side in given else None for side in _SIDES)
        return Edit(self.owner, self.field, *sides)


class _Entry(Entry):
    edits: tuple[_Edit, ...]


def _written(entry: Entry, edits: list[Edit]) -> str:
    plain = [
        {"owner": owner, "field": field}
        | {side: json.loads(text) for side, text in zip(_SIDES, texts, strict=True) if text}
        for owner, field, *texts in edits
    ]
    fields = entry.model_dump(mode="json", exclude_defaults=True) | {"edits": plain}
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def to_json(store: Store) -> bytes:
    """The campaign, indented for reading, and then its log, an entry to a line."""
    campaign, history = store.whole()
    try:
        log = ",\n".join(_written(entry, edits) for entry, edits in history)
    except (ValueError, TypeError) as error:
        raise damaged(store.database.path) from error
    head = f'"format": "{KIND}",\n"version": {FORMAT}'
    body = f'"campaign": {campaign.model_dump_json(indent=1)},\n"log": [\n{log}\n]'
    return f"{{\n{head},\n{body}\n}}\n".encode()


def from_json(data: bytes) -> tuple[Campaign, History]:
    """What `Shelf.add` needs. Refused unless every undo and redo in the log would work."""
    document = _document(data)
    with _blaming("The campaign in this file"):
        campaign = Campaign.checked(document["campaign"])
        rulebook(campaign.house_rules)
    history = []
    for number, fields in enumerate(document["log"], 1):
        with _blaming(f"Entry {number:,} of this file's log"):
            history.append(_read(number, fields))
    _check_taking_back(history)
    _check_fit(campaign, history)
    return campaign, history


def _no_number(word: str) -> NoReturn:
    raise ValueError(word)


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise Refusal(f"A campaign file may be at most {MOST_BYTES // 10**6} MB.")
    try:
        document = json.loads(data, parse_constant=_no_number)
    except json.JSONDecodeError as error:
        if KIND not in error.doc[:100]:
            raise Refusal(_NOT_OURS) from error
        raise Refusal(
            f"This campaign file is damaged or cut short, at line {error.lineno:,}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise Refusal(_NOT_OURS) from error
    if not isinstance(document, dict) or document.get("format") != KIND:
        raise Refusal(_NOT_OURS)
    if type(version := document.get("version")) is int and version > FORMAT:
        raise too_new(version)
    shapes = {"format": str, "version": int, "campaign": dict, "log": list}
    for name in (*shapes, *document):
        if type(document.get(name)) is not shapes.get(name):
            raise Refusal(f"This campaign file is damaged: {quoted(name)} is missing or wrong.")
    if document["version"] < 1:
        raise Refusal(_NOT_OURS)
    if len(document["log"]) > MOST_ENTRIES:
        raise Refusal(f"A campaign file may hold at most {MOST_ENTRIES:,} log entries.")
    return document


@contextmanager
def _blaming(part: str, fault: str = "cannot be read") -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, RecursionError) as error:
        why = f" {error}" if isinstance(error, Refusal) else ""
        raise Refusal(f"{part} {fault}, so nothing was imported.{why}") from error


def _read(number: int, fields: Any) -> tuple[Entry, list[Edit]]:
    found = _Entry.checked(fields)
    if found.number != number:
        raise Refusal("Entries must be numbered from 1, with no gaps.")
    datetime.fromisoformat(found.at)
    edits = sorted((edit.logged() for edit in found.edits), key=lambda edit: edit[:2])
    if len({edit[:2] for edit in edits}) < len(edits):
        raise Refusal("It lists a field twice.")
    return Entry(**{name: value for name, value in found if name != "edits"}), edits


def _misfit(entry: Entry) -> AbstractContextManager[None]:
    return _blaming(f"Entry {entry.number:,} of this file's log", "does not fit the campaign")


def _check_taking_back(history: History) -> None:
    standing: set[int] = set()
    for entry, edits in history:
        if entry.takes_back is None:
            standing |= set() if entry.state == "dropped" else {entry.number}
            continue
        with _misfit(entry):
            if not 0 < entry.takes_back < entry.number:
                raise Refusal("It takes back an action that had not happened.")
            if entry.state == "dropped":
                continue
            if entry.takes_back not in standing:
                raise Refusal("It takes back an action that did not stand.")
            found = {edit[:2]: edit.before for edit in edits if edit.before}
            if edits != taken_back(history[entry.takes_back - 1][1], found):
                raise Refusal("It does not reverse the action that it takes back.")
        standing.remove(entry.takes_back)


def _check_fit(campaign: Campaign, history: History) -> None:
    """Redo to the end of the log, and undo to its start."""
    ahead = behind = campaign
    redoing = False
    for entry, edits in history:
        with _misfit(entry):
            if entry.state == "undone":
                ahead, redoing = applied(ahead, edits), True
            elif entry.state == "done" and redoing:
                raise Refusal("It stands, though an earlier one is waiting to be redone.")
    for entry, edits in reversed(history):
        if entry.state == "done":
            with _misfit(entry):
                behind = applied(behind, inverse(edits))
