"""The log: each entry holds the values before and after, so undoing never reruns a rule."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from rulespkg.campaign.state import Campaign
from rulespkg.dice import Rolled
from rulespkg.rules.record import Record

CAMPAIGN = ""  # the owner of the campaign's own fields; a character's id owns the rest
Fields = dict[tuple[str, str], str]  # JSON text, by owner and field name


class Edit(NamedTuple):
    """One field before and after, as JSON text. Where they are equal, it was only relied on."""

    owner: str
    field: str
    before: str | None
    after: str | None


class Entry(Record):
    number: int
    at: str
    day: int
    title: str
    lines: tuple[str, ...] = ()
    rolls: tuple[Rolled, ...] = ()
    # "undone" can be redone; it becomes "dropped" once something else is done instead.
    state: Literal["done", "undone", "dropped"] = "done"
    takes_back: int | None = None


def fields_of(campaign: Campaign) -> Fields:
    own = campaign.model_dump(mode="json")
    owners = {CAMPAIGN: own, **own.pop("characters")}
    return {
        (owner, name): json.dumps(value)
        for owner, fields in owners.items()
        for name, value in fields.items()
    }


def campaign_of(fields: Mapping[tuple[str, str], str]) -> Campaign:
    owners: dict[str, dict[str, Any]] = {}
    for (owner, name), text in fields.items():
        owners.setdefault(owner, {})[name] = json.loads(text)
    return Campaign.checked({**owners.pop(CAMPAIGN, {}), "characters": owners})


def edits_between(before: Fields, after: Fields, uses: Iterable[tuple[str, str]]) -> list[Edit]:
    changed = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
    return [Edit(*key, before.get(key), after.get(key)) for key in sorted(changed.union(uses))]


def inverse(edits: Iterable[Edit]) -> list[Edit]:
    return [Edit(e.owner, e.field, e.after, e.before) for e in edits if e.before != e.after]
