"""Several answers to one question, side by side."""

import re
from collections.abc import Sequence

from rulespkg.questions.answer import Answer, Cell, Chance, Headline, Table, cell_text
from rulespkg.questions.charts import Bars, Chart, Fan, Lines, Series
from rulespkg.questions.question import Question
from rulespkg.rulebook import Rulebook
from rulespkg.words import capital

LETTERS, NOTHING, MOST_OUTCOMES = "ABCDEF", "—", 12


def _chart(answers: Sequence[Answer], first_stat: str, label: str) -> Chart:
    named = list(zip(LETTERS, (answer.chart for answer in answers), strict=False))
    first = answers[0].chart
    bars = [(n, c) for n, c in named if isinstance(c, Bars) and len(c.series) == 1]
    if isinstance(first, Bars) and [c.labels for _, c in bars] == [first.labels] * len(named):
        series = [Series(name, chart.series[0].values) for name, chart in bars]
        return Bars(first.title, first.labels, series, first.ordered, chances=first.chances)
    fans = [(name, chart) for name, chart in named if isinstance(chart, Fan)]
    if isinstance(first, Fan) and len(fans) == len(named):
        longest = max((chart.x for _, chart in fans), key=len)
        series = [Series(name, chart.middle.values) for name, chart in fans]
        return Lines(first.title, first.x_title, longest, series, threshold=first.threshold)
    values = [answer.numbers[first_stat] for answer in answers]
    heights = [Series(label, [0 if isinstance(value, str) else value for value in values])]
    return Bars(label, [name for name, _ in named], heights, chances=first_stat.startswith("p_"))


def differing(questions: Sequence[Question], book: Rulebook) -> list[str]:
    """The inputs in which these questions are not all alike."""
    first, *others = (question.applying(book) for question in questions)
    return [n for n in questions[0].specs() if any(o.get(n) != first.get(n) for o in others)]


def labelled(name: str, answers: Sequence[Answer]) -> str:
    """The words that follow a value: the answers' own where they agree, or else its name."""
    own = {answer.stats[name] for answer in answers if name in answer.stats}
    if len(own) == 1:
        return own.pop()
    kind, _, rest = (words := re.sub(r"\bxp\b", "XP", name.replace("_", " "))).partition(" ")
    return {"p": f"chance of “{rest}”", "mean": f"{rest} on average"}.get(kind, words)


def heading(label: str, book: Rulebook) -> str:
    """A value's words, at the head of a row or column. A unit keeps its small letters."""
    return label if label.startswith((f"{book.coin} ", "hp ")) else capital(label)


def notes_of(answers: Sequence[Answer]) -> list[str]:
    """The notes that hold for all of these answers."""
    return [note for note in answers[0].notes if all(note in other.notes for other in answers)]


def _outcomes(chart: Chart, count: int) -> list[tuple[Cell, ...]]:
    """A row for each outcome, where the scenarios share a few."""
    if not (isinstance(chart, Bars) and chart.chances and len(chart.series) == count):
        return []
    rows = zip(chart.labels, *(map(Chance, values) for _, values in chart.series), strict=True)
    return list(rows) if len(chart.labels) <= MOST_OUTCOMES else []


def compare(questions: Sequence[Question], answers: Sequence[Answer], book: Rulebook) -> Answer:
    """One answer, with a lettered column for each scenario and a row for each difference."""
    first, letters, apart = answers[0], LETTERS[: len(answers)], differing(questions, book)
    inputs = [
        (
            questions[0].in_words(name, book)[0],
            *(
                q.in_words(name, book)[1] if name in q.applying(book) else NOTHING
                for q in questions
            ),
        )
        for name in apart
    ]
    common = [name for name in first.stats if all(name in a.numbers for a in answers)]
    stats = {name: labelled(name, answers) for name in common}
    rows = [(heading(label, book), *(a.cell(n) for a in answers)) for n, label in stats.items()]
    lead = next(
        (name for name in stats if not any(isinstance(a.numbers[name], str) for a in answers)),
        common[0],
    )
    lettered = list(zip(letters, answers, strict=True))
    readings = ", ".join(f"{letter} {cell_text(a.cell(lead))}" for letter, a in lettered)
    shared = [name for name in questions[0].essentials(book) if name not in apart]
    chart = _chart(answers, lead, heading(stats[lead], book))
    table = [*inputs, *rows, *_outcomes(chart, len(answers))]
    return Answer(
        headline=Headline(f"Side by side, {stats[lead]}: ", readings),
        numbers={
            f"{name}_{letter.lower()}": value
            for letter, answer in lettered
            for name, value in answer.numbers.items()
        },
        stats={},
        tables=[Table("Side by side", ("Scenario", *letters), table)],
        chart=chart,
        notes=notes_of(answers),
        intervals={
            f"{name}_{letter.lower()}": interval
            for letter, answer in lettered
            for name, interval in answer.intervals.items()
        },
        question=first.question,
        title=f"{first.title}, compared",
        inputs={
            name: [a.inputs[name] for a in answers] if name in apart else value
            for name, value in first.inputs.items()
        },
        scenario=[questions[0].in_words(name, book) for name in shared],
        house_rules=first.house_rules,
    )
