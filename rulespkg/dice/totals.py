"""The exact odds of a total that builds up along a chain, in an array of states × totals."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from rulespkg.dice.chains import ALMOST_SURE, Chain, Floats, Ints
from rulespkg.progress import report

MOST_HELD = 40_000_000  # cells in two steps' arrays together: 320 MB
MOST_TOTALS = 100_000
BATCH = 100_000  # cells moved at once, which stay in the processor's cache


class Totals(NamedTuple):
    """The chance of each total under a ceiling, and of having reached the ceiling."""

    totals: Ints
    chances: Floats
    topped: float

    def at_least(self, total: int) -> float:
        """A chance that is 0 or 1 only if it is so without rounding."""
        under = self.totals < total
        chance = self.topped + float(self.chances[~under].sum())
        return min(chance, ALMOST_SURE) if self.chances[under].any() else 1.0

    def quantile(self, share: float) -> int:
        """The lowest total with at least this share of the odds at or under it."""
        return int(self.totals[np.searchsorted(np.cumsum(self.chances), share - 1e-12)])


class _Layer(NamedTuple):
    """One step's states, in groups whose futures are alike."""

    group: Ints  # of each state
    leaders: Ints  # a state of each group


class Tally:
    """A gain on each branch of a chain, added up over its first steps."""

    def __init__(self, chain: Chain[Any, Any], gain: Ints, steps: int) -> None:
        self._chain = chain
        self._amounts, self._amount = np.unique(gain, return_inverse=True)
        self._layers = self._grouped(steps)

    def _grouped(self, steps: int) -> list[_Layer]:
        """The states after each step, merged where the steps still to come cannot tell them apart.

        Two states are alike if they give the same chance to each pair of a gain and a next
        group. Random weights on those pairs turn that into a fingerprint of 80 bits.
        """
        chain, random = self._chain, np.random.default_rng(0)

        def weights(count: int) -> Any:
            return np.exp(2j * np.pi * random.random(count))

        onward = chain.matrix(chain.chance * weights(len(self._amounts))[self._amount])
        group = np.zeros(len(chain.states), np.int64)
        layers = [_Layer(group, group[:1])]
        settled = False
        for step in reversed(range(steps)):
            later, count = layers[-1], chain.within[step]
            if settled and count == len(later.group):
                layers.append(later)
                continue
            marks = np.resize(weights(len(later.leaders))[later.group], len(chain.states))
            prints = np.round((onward @ marks)[:count], 12)
            _, leaders, group = np.unique(prints, return_index=True, return_inverse=True)
            settled = count == len(later.group) and len(leaders) == len(later.leaders)
            layers.append(_Layer(group, leaders))
        return layers[::-1]

    def _axes(self, ceiling: int | None) -> Iterator[Ints]:
        """The totals under the ceiling that each step may hold."""
        unit = int(np.gcd.reduce(self._amounts)) or 1
        yield (totals := np.zeros(int(ceiling is None or ceiling > 0), np.int64))
        for _ in self._layers[1:]:
            totals = np.unique(totals[:, None] + self._amounts)
            totals = totals if ceiling is None else totals[totals < ceiling]
            # With few gaps, fill them in: a shift is then a slice, and several times faster.
            if len(totals) and (totals[-1] - totals[0]) // unit < 3 * len(totals):
                totals = np.arange(totals[0], totals[-1] + 1, unit)
            yield totals

    def fits(self, ceiling: int | None, most_cells: float) -> bool:
        """Whether the odds can be had within memory, and within so many cells of work."""
        cells = last = 0
        for layer, totals in zip(self._layers, self._axes(ceiling), strict=True):
            now = len(layer.leaders) * len(totals)
            cells += now
            if cells > most_cells or last + now > MOST_HELD or len(totals) > MOST_TOTALS:
                return False
            last = now
        return True

    def _moves(self, layer: _Layer, later: _Layer) -> Iterator[tuple[int, Ints, Any]]:
        """For each gain, the groups that it leads to, and their chances from each group."""
        chain, groups = self._chain, len(later.leaders)
        starts = chain.first_branch[layer.leaders]
        counts = chain.first_branch[layer.leaders + 1] - starts
        source = np.repeat(np.arange(len(counts)), counts)
        branch = np.arange(len(source)) + (starts - np.cumsum(counts) + counts)[source]
        pairs = self._amount[branch] * groups + later.group[chain.target[branch]]
        pairs, row = np.unique(pairs, return_inverse=True)
        matrix = csr_array((chain.chance[branch], (row, source)), (len(pairs), len(counts)))
        ends = np.searchsorted(pairs, np.arange(len(self._amounts) + 1) * groups)
        for amount, (first, last) in zip(self._amounts.tolist(), pairwise(ends), strict=True):
            if first < last:
                yield amount, pairs[first:last] % groups, matrix[first:last]

    def odds(self, ceiling: int | None = None) -> Iterator[Totals]:
        """The totals at the start and after each step. One that reaches the ceiling stays there."""
        axes = list(self._axes(ceiling))
        sizes = zip(self._layers, axes, strict=True)
        work = np.cumsum([len(layer.leaders) * len(totals) + 1 for layer, totals in sizes])
        now, topped = np.ones((1, len(axes[0]))), 1.0 - len(axes[0])
        yield Totals(axes[0], now[0], topped)
        for step, (totals, onward) in enumerate(pairwise(axes)):
            report(work[step] / work[-1])
            layer, later = self._layers[step : step + 2]
            after = np.zeros((len(later.leaders), len(onward)))
            for amount, groups, matrix in self._moves(layer, later) if len(totals) else ():
                kept = len(totals) if ceiling is None else np.searchsorted(totals + amount, ceiling)
                columns = np.searchsorted(onward, totals[:kept] + amount)
                topped += _shift(now, matrix, after, groups, columns)
            now = after
            yield Totals(onward, now.sum(axis=0), topped)


def _shift(now: Floats, matrix: Any, after: Floats, groups: Ints, columns: Ints) -> float:
    """Add `matrix @ now` to these rows and columns of `after`; return what ran off the end."""
    kept, spilled = len(columns), 0.0
    unbroken = kept and columns[-1] - columns[0] == kept - 1
    height = max(1, BATCH // now.shape[1])
    for top in range(0, len(groups), height):
        rows = groups[top : top + height]
        moved = (matrix if len(groups) <= height else matrix[top : top + height]) @ now
        spilled += float(moved[:, kept:].sum())
        if unbroken:
            after[rows, columns[0] : columns[-1] + 1] += moved[:, :kept]
        else:
            after[rows[:, None], columns] += moved[:, :kept]
    return spilled
