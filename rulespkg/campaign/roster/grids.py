"""A file or pasted text as grids of text: one for each sheet, or for each possible separator."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple
from xml.parsers import expat

from rulespkg.refusal import Refusal

MOST_BYTES = 4_000_000
MOST_UNPACKED = 20_000_000
MOST_LINES = 2_000  # rows, and also columns
MOST_CELLS = 60_000
MOST_SHEETS = 50
_MOST_SPANNED = 5_000_000  # a workbook's other sheets are loaded too, blank cells and all
_TOO_BIG = (
    f"A roster may have at most {MOST_LINES:,} rows or columns, and {MOST_CELLS:,} cells. "
    "Clear any stray cells far from the party, or paste the party's cells alone."
)
_TOO_HEAVY = (
    f"This workbook is too large: it may have {MOST_SHEETS} sheets and unpack to "
    f"{MOST_UNPACKED // 10**6} MB. Paste the party's cells instead."
)
_UNREADABLE = (
    "This file cannot be read as a spreadsheet. "
    "Save it as xlsx, ods or “CSV UTF-8”, with no password, or paste its cells."
)
_NOT_UTF8 = "This file is not UTF-8 text. Save it as “CSV UTF-8”, xlsx or ods, or paste its cells."


class Grid(NamedTuple):
    rows: list[list[str]]
    sheet: str = ""
    separator: str = ""
    fault: str = ""  # why the rows stop short; it matters only if this grid is the roster
    errors: bool = False  # whether its workbook has cells like #REF!, which arrive as blanks


def grids(source: bytes | str) -> list[Grid]:
    if len(source) > MOST_BYTES:
        raise Refusal(f"A roster may be at most {MOST_BYTES // 10**6} MB.")
    if isinstance(source, bytes):
        if source.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):  # a zip; xls or a password
            return _workbook(source)
        try:
            source = source.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise Refusal(_NOT_UTF8) from error
    if "\0" in source:
        raise Refusal(_NOT_UTF8)
    if source.count("\n") + source.count("\r") > 2 * MOST_CELLS:
        raise Refusal(_TOO_BIG)
    return [_separated(source, mark) for mark in "\t;,|" if mark in source or mark == ","]


def _limited(rows: Iterable[list[str]], sheet: str = "", separator: str = "") -> Grid:
    kept: list[list[str]] = []
    width = 0
    try:
        for number, row in enumerate(rows, 1):
            used = max(place for place, cell in enumerate(row, 1) if cell) if any(row) else 0
            width = max(width, used)
            if used and (max(number, width) > MOST_LINES or number * width > MOST_CELLS):
                return Grid(kept, sheet, separator, _TOO_BIG)
            if number <= MOST_LINES:
                kept.append(row[:MOST_LINES])
    except csv.Error:
        fault = f'Row {len(kept) + 1} has a stray or unclosed " mark, or a cell far too long.'
        return Grid(kept, sheet, separator, fault)
    return Grid(kept, sheet, separator)


def _separated(text: str, mark: str) -> Grid:
    # In pasted cells, a quote that does not wrap its whole cell is part of a "Nickname" Smith.
    literal = mark == "|" or (mark == "\t" and re.search(r'(?m)(^|\t)"[^"\t\n]*"[^"\t\r\n]', text))
    if mark == "|":  # a Markdown table
        text = text.replace("**", "")
    rows = csv.reader(
        io.StringIO(re.sub(r'(?m)(?<=") +$', "", text.replace("\r\n", "\n")), newline=None),
        delimiter=mark,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    # An export puts an apostrophe before text that looks like a formula.
    cells = ([c and re.sub(r"^'(?='*[=+@-])", "", c.strip()) for c in row] for row in rows)
    return _limited(cells, separator=mark)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        # A fourth decimal keeps a true 1.125 from reading as thousands.
        return re.sub(r"^-?[1-9]\d{0,2}\.\d{3}$", r"\g<0>0", f"{cell:.15g}")
    if isinstance(cell, date | timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).replace("\r\n", "\n").strip()


def _workbook(data: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        errors = _survey(data).errors
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if len(shown) > MOST_SHEETS:
            raise Refusal(_TOO_HEAVY)
        found = []
        for name in shown:
            sheet = book.get_sheet_by_name(name)
            if sheet.end and sheet.end[1] >= MOST_LINES:
                found.append(Grid([], name, fault=_TOO_BIG))
                continue
            rows = sheet.to_python(skip_empty_area=False, nrows=MOST_LINES)
            grid = _limited((["" if c == "" else _text(c) for c in row] for row in rows), name)
            cut_short = sheet.end and sheet.end[0] >= MOST_LINES
            found.append(grid._replace(fault=_TOO_BIG if cut_short else grid.fault, errors=errors))
        return found
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the reader's panics are not Exceptions
        raise Refusal(_UNREADABLE) from error


def _survey(data: bytes) -> "_Span":
    """The reader fills in every blank, so one far-off cell in a tiny file can take gigabytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise Refusal(_UNREADABLE)
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal(_TOO_HEAVY)
        span = _Span()
        for part in parts:
            parser = expat.ParserCreate()
            parser.StartElementHandler = span.meet
            parser.Parse(archive.read(part), True)
    return span


class _Span:
    """How many cells lie between each sheet's corner and its farthest value, in xlsx or ods."""

    def __init__(self) -> None:
        self.cells = self.row = self.column = self.height = self.width = 0
        self.errors = False

    def meet(self, tag: str, attributes: dict[str, str]) -> None:
        self.errors |= attributes.get("t") == "e" or attributes.get("calcext:value-type") == "error"
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.cells += self.height * self.width
                self.row = self.height = self.width = 0
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "c" if place := re.fullmatch(r"([A-Z]+)(\d+)", attributes.get("r", "").upper()):
                self.row, self.column = int(place[2]), _column_number(place[1])
            case "table-row":
                self.row += int(attributes.get("table:number-rows-repeated", 1))
                self.column = 0
            case "c" | "table-cell" | "covered-table-cell":
                self.column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes:
                    self._fill()
            case "v" | "is":
                self._fill()
            case "s" if "text:c" in attributes:  # a run of spaces
                self.cells += int(attributes["text:c"])
                self._fill()

    def _fill(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.cells + self.height * self.width > _MOST_SPANNED:
            raise Refusal(_TOO_BIG)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[::-1]))


def column_letters(index: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    rest, last = divmod(index, 26)
    return (column_letters(rest - 1) if rest else "") + chr(65 + last)
