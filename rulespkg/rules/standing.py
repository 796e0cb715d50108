"""Reputation as it befalls a character: deeds, Grace rolls, and being recognised."""

from rulespkg.dice import Dice
from rulespkg.rulebook import Rulebook
from rulespkg.rules import checks, reputation
from rulespkg.rules.character import Change, Character, Failure
from rulespkg.rules.gm import Gm
from rulespkg.words import signed


def start(book: Rulebook, character: Character, dice: Dice, gm: Gm) -> Change:
    if character.standing.points:
        gm.bar(f"{character.name} already has a reputation here, and rolling replaces it.")
    points = dice.total("Starting points", book.reputation.numbers.start)
    return reputation.gain(book, character, points - character.standing.points)


def do_deed(
    book: Rulebook, character: Character, deed: str, command: str | None, extra: int, dice: Dice
) -> Change:
    person = reputation.person_of(book, character, "save")._replace(situational=extra)
    points, saved = reputation.renown(book, person, deed, command, dice)
    line = f"{signed(points)}, halved by Grace." if saved else f"{signed(points)}."
    after = Change(character, (line,)).then(reputation.gain(book, character, points))
    return after.then(checks.failed(after.character, "save")) if saved is False else after


def show_grace(
    book: Rulebook, character: Character, roll: Failure, extra: int, dice: Dice
) -> Change:
    person = reputation.person_of(book, character, roll)._replace(situational=extra)
    return checks.settled(character, roll, reputation.graceful(book, person, roll, dice))


def noticed(book: Rulebook, character: Character, dice: Dice) -> Change:
    chance = reputation.grade_at(book, character.standing.points).notice
    known = dice.chance(f"Notice ({chance} or less)", chance)
    return Change(character, ("Is recognised." if known else "Goes unrecognised.",))


def lowly_days_left(book: Rulebook, character: Character) -> int:
    """The days in good standing that would lift the lowly penalty here; 0 if there is none."""
    if reputation.LOWLY not in character.backgrounds or character.standing.risen:
        return 0
    return max(1, book.reputation.numbers.lowly_days - character.standing.good_days)
