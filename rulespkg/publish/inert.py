"""Users' words, made harmless for each place that would read them as more than text."""

import re
from collections.abc import Sequence

_BREAK = "\N{ZERO WIDTH SPACE}"  # unseen, but it stops a tag or a mention from being recognised
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def one_line(text: str) -> str:
    """Text with no line breaks, terminal codes or changes of writing direction."""
    joined = re.sub(r"\s*[\r\n]\s*", " / ", text.strip())
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]", " ", joined)


def unmentioned(text: str) -> str:
    """Text that notifies nobody."""
    return re.sub(r"@(?=[\w!&])", f"@{_BREAK}", text)


def untagged(text: str) -> str:
    """Text with no [tag]. Forums and blogs agree on no other way to escape one."""
    return re.sub(r"\[(?=[^\d\s+−])", f"[{_BREAK}", text)


def in_bbcode(text: str) -> str:
    return untagged(unmentioned(one_line(text)))


def in_markdown(text: str) -> str:
    marks = r"[\\`*_\[\]|~^#$]|^[-+](?= |$)|(?<=\b[ur])/"  # the last is Reddit's u/name
    escaped = re.sub(marks, r"\\\g<0>", unmentioned(one_line(text)))
    unnumbered = re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)
    return re.sub(r"[<>]|&(?! )", lambda found: _ENTITIES[found[0]], unnumbered)


def in_code_block(text: str) -> str:
    return re.sub("`(?=`)", f"`{_BREAK}", unmentioned(text))


def in_spreadsheet(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from working the text out as a formula."""
    line = one_line(text)
    return f"'{line}" if line.lstrip().startswith(("=", "+", "-", "@")) else line


def pipe_table(
    columns: Sequence[str], rows: Sequence[Sequence[str]], aligns: Sequence[str] = ()
) -> str:
    """A Markdown table of plain text."""
    head, *body = (f"| {' | '.join(map(in_markdown, row))} |" for row in (columns, *rows))
    rules = ("--:" if align == "right" else "---" for align in aligns or ["left"] * len(columns))
    return "\n".join([head, f"|{'|'.join(rules)}|", *body])
