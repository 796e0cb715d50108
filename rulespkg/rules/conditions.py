"""Inflicted conditions: a tally set against a score, and the blows that add to it."""

from typing import Literal, NamedTuple

from rulespkg.dice import Dice, Modifiers, itemised

State = Literal["well", "impaired", "overwhelmed"]


class Blow(NamedTuple):
    """An attack that carries a condition. With no `attack_bonus` it needs no roll to hit."""

    attack_bonus: int | None
    armor_class: int
    save: int | None
    save_modifiers: Modifiers = ()


def state(tally: int, score: int) -> State:
    return "overwhelmed" if tally > score else "impaired" if 2 * tally > score else "well"


def saves(need: int, modifiers: Modifiers, dice: Dice) -> bool:
    return dice.reaches(f"Save ({need} or more)", need, modifiers, ("saved", "failed"))


def hits(blow: Blow, dice: Dice) -> bool:
    if blow.attack_bonus is None:
        return True
    bonus = itemised((blow.attack_bonus, "attack bonus"))
    return dice.reaches(f"Attack (AC {blow.armor_class})", blow.armor_class, bonus, ("hit", "miss"))


def gets_through(blow: Blow, dice: Dice) -> bool:
    return hits(blow, dice) and not (
        blow.save is not None and saves(blow.save, blow.save_modifiers, dice)
    )
