"""An answer as plain text, and as JSON."""

import json
from collections.abc import Iterator

from rulespkg.credit import CREDIT
from rulespkg.questions.answer import Answer, Table, cell_text, cell_value


def _aligned(table: Table) -> Iterator[str]:
    rows = [list(table.columns), *([cell_text(cell) for cell in row] for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    wordy = [
        all(isinstance(cell, str) for cell in column) for column in zip(*table.rows, strict=True)
    ]
    for row in rows:
        cells = zip(row, widths, wordy, strict=False)
        yield "  ".join(c.ljust(w) if left else c.rjust(w) for c, w, left in cells).rstrip()


def text(answer: Answer) -> str:
    working = ", ".join(filter(None, (answer.dice, *map(str, answer.modifiers))))
    stats = [f"{cell_text(answer.cell(name))} {label}" for name, label in answer.stats.items()]
    scenario = "; ".join(f"{label}: {value}" for label, value in answer.scenario)
    house = f"House rules: {'; '.join(answer.house_rules)}." if answer.house_rules else ""
    blocks = [
        [str(answer.headline), working, " · ".join(stats)],
        *(list(_aligned(table)) for table in answer.tables),
        [scenario, house, f"{answer.method.capitalize()} odds. {CREDIT}"],
    ]
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks) + "\n"


def as_json(answer: Answer) -> str:
    document = {
        "question": answer.question,
        "inputs": answer.inputs,
        "values": answer.values,
        "method": answer.method,
        **({"intervals": answer.intervals} if answer.intervals else {}),
        "headline": str(answer.headline),
        "modifiers": [modifier._asdict() for modifier in answer.modifiers],
        "tables": [
            {
                "title": table.title,
                "columns": list(table.columns),
                "rows": [[cell_value(cell) for cell in row] for row in table.rows],
            }
            for table in answer.tables
        ],
        "notes": list(answer.notes),
        "house_rules": list(answer.house_rules),
        "credit": CREDIT,
    }
    return json.dumps(document, indent=2) + "\n"
