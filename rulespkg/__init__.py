"""Old-School Rules Kit: roll, track and get exact odds for old-school D&D house rules."""

from rulespkg.questions import Answer, ask
from rulespkg.refusal import Refusal
from rulespkg.sharing import binder_link, build_site, export, foundry_table, link, scenario

__all__ = [
    "Answer",
    "Refusal",
    "ask",
    "binder_link",
    "build_site",
    "export",
    "foundry_table",
    "link",
    "scenario",
]
