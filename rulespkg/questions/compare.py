"""Several answers to one question, side by side."""

from collections.abc import Sequence

from rulespkg.questions.answer import Answer, Headline, Table, cell_text
from rulespkg.questions.charts import Bars, Chart, Fan, Lines, Series
from rulespkg.questions.question import Question
from rulespkg.rulebook import Rulebook

LETTERS = "ABCDEF"


def _chart(answers: Sequence[Answer], first_stat: str) -> Chart:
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
    label, values = answers[0].stats[first_stat], [a.numbers[first_stat] for a in answers]
    heights = [Series(label, [0 if isinstance(value, str) else value for value in values])]
    return Bars(label, [name for name, _ in named], heights, chances=first_stat.startswith("p_"))


def compare(questions: Sequence[Question], book: Rulebook) -> Answer:
    """One answer, with a lettered column for each scenario and a row for each difference."""
    answers = [question.answer(book) for question in questions]
    first, letters = answers[0], LETTERS[: len(answers)]
    applying = [question.applying(book) for question in questions]
    names = [name for name in questions[0].specs() if any(name in each for each in applying)]
    differing = [n for n in names if any(a.get(n) != applying[0].get(n) for a in applying)]
    inputs = [
        (
            questions[0].in_words(name, book)[0],
            *(q.in_words(name, book)[1] if name in q.applying(book) else "—" for q in questions),
        )
        for name in differing
    ]
    stats = {k: label for k, label in first.stats.items() if all(k in a.numbers for a in answers)}
    rows = [(label, *(a.cell(name) for a in answers)) for name, label in stats.items()]
    lead = next(
        (name for name in stats if not any(isinstance(a.numbers[name], str) for a in answers)),
        next(iter(stats)),
    )
    lettered = list(zip(letters, answers, strict=True))
    readings = ", ".join(f"{letter} {cell_text(a.cell(lead))}" for letter, a in lettered)
    shared = [name for name in questions[0].essentials(book) if name not in differing]
    return Answer(
        headline=Headline(f"Side by side, {stats[lead]}: ", readings),
        numbers={f"{n}_{letter.lower()}": a.numbers[n] for letter, a in lettered for n in stats},
        stats={},
        tables=[Table("Side by side", ("Scenario", *letters), [*inputs, *rows])],
        chart=_chart(answers, lead),
        intervals={
            f"{name}_{letter.lower()}": interval
            for letter, answer in lettered
            for name, interval in answer.intervals.items()
            if name in stats
        },
        question=first.question,
        title=f"{first.title}, compared",
        inputs=dict(first.inputs),
        scenario=[questions[0].in_words(name, book) for name in shared],
        house_rules=first.house_rules,
    )
