"""A battle's odds by the best route that it allows."""

from functools import lru_cache
from typing import NamedTuple

from rulespkg.rules.fight import budget, exact, sampler
from rulespkg.rules.fight.battle import Battle
from rulespkg.rules.fight.outcome import Outcome
from rulespkg.words import listing


class Solved(NamedTuple):
    outcome: Outcome
    why_sampled: str = ""


@lru_cache(maxsize=128)
def _exactly(battle: Battle, shares: int) -> Outcome | str:
    """The exact odds, or why they cannot be had."""
    if rules := budget.beyond(battle):
        return f"exact odds do not cover {listing(rules, 'or')}"
    steps = budget.MOST_STEPS // shares
    if not budget.Layout(battle).affords(steps):
        return "this fight is too large to solve exactly"
    try:
        return exact.solve(battle, steps)
    except exact.OverBudget:
        return "this fight runs too long to solve exactly"


@lru_cache(maxsize=128)
def _sampled(battle: Battle, seed: int, shares: int) -> Outcome:
    fights, attacks = sampler.MOST_FIGHTS // shares, sampler.MOST_ATTACKS_ROLLED // shares
    return sampler.sample(battle, seed, fights, attacks)


def solve(battle: Battle, seed: int, shares: int = 1) -> Solved:
    """Exact odds if they fit the budget, which may be cut in so many shares; else sampled."""
    found = _exactly(battle, shares)
    return (
        Solved(_sampled(battle, seed, shares), found) if isinstance(found, str) else Solved(found)
    )
