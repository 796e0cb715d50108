"""Rosters: characters read from a GM's spreadsheet, and written back to one."""

from rulespkg.campaign.roster.export import as_csv, as_xlsx
from rulespkg.campaign.roster.grids import MOST_BYTES
from rulespkg.campaign.roster.reading import Ac, Roster, read
from rulespkg.campaign.roster.values import both_ways

__all__ = ["MOST_BYTES", "Ac", "Roster", "as_csv", "as_xlsx", "both_ways", "read"]
