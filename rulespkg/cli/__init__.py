"""The `rulespkg` command."""

import io
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError

from rulespkg.cli.flags import by_question
from rulespkg.cli.link import link
from rulespkg.cli.odds import odds
from rulespkg.cli.serve import lab, serve
from rulespkg.credit import TITLE
from rulespkg.refusal import Refusal


def run(words: Sequence[str]) -> int:
    """Run one command. A refused one prints one plain message, and gives 2."""
    app = App("rulespkg", help=f"{TITLE}: roll, track and get exact odds for house rules.")
    app.command(serve)
    app.command(lab)
    app.command("rulespkg.cli.party:app", name="party")
    app.command("rulespkg.cli.campaign:app", name="campaign")
    app.command("rulespkg.cli.site:site", name="site")
    app.command("rulespkg.cli.foundry:foundry", name="foundry")
    try:
        app.command(by_question(odds, words))
        app.command(by_question(link, words))
        status = app(words, print_error=False, exit_on_error=False, result_action="return_value")
    except (Refusal, CycloptsError) as refusal:
        print(refusal, file=sys.stderr)
        return 2
    return status or 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows pipes default to a code page
    try:
        sys.exit(run(sys.argv[1:]))
    except BrokenPipeError:  # as under `| head`; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
