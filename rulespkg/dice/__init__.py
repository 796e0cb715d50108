"""Dice notation, and the three sources that can run a rule: random, typed and every branch."""

from rulespkg.dice.notation import Notation, notation
from rulespkg.dice.odds import Odds, odds
from rulespkg.dice.rolls import Dice, Modifier, Modifiers, Roll, Rolled, itemised, net
from rulespkg.dice.sources import RandomDice, RecordedDice, RollNeeded, TypedDice

__all__ = [
    "Dice",
    "Modifier",
    "Modifiers",
    "Notation",
    "Odds",
    "RandomDice",
    "RecordedDice",
    "Roll",
    "RollNeeded",
    "Rolled",
    "TypedDice",
    "itemised",
    "net",
    "notation",
    "odds",
]
