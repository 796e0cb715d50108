"""The `rulespkg` command."""

import io
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError

from rulespkg.cli.odds import odds_app
from rulespkg.cli.serve import lab, serve
from rulespkg.credit import TITLE
from rulespkg.refusal import Refusal


def run(words: Sequence[str]) -> int:
    """Run one command. A refused one prints one plain message, and gives 2."""
    app = App("rulespkg", help=f"{TITLE}: roll, track and get exact odds for house rules.")
    app.command(serve)
    app.command(lab)
    try:
        app.command(odds_app(words))
        status = app(words, print_error=False, exit_on_error=False, result_action="return_value")
    except (Refusal, CycloptsError) as refusal:
        print(refusal, file=sys.stderr)
        return 2
    return status or 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows pipes default to a code page
    sys.exit(run(sys.argv[1:]))
