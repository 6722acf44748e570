"""Reads the name and the birthday of each contact in a vCard file, and nothing else."""

import re

from bot.rosters.date_forms import folded
from bot.rosters.dates import written
from bot.rosters.names import full_name
from bot.rosters.reading.calendars import Properties, components, unescaped
from bot.rosters.reading.draft import Unit
from bot.rosters.reading.grid import NAME_AND_DATE, Dated, Grid

_ADDRESS = re.compile(r"\S+@\S+\.\w+|[\d+(). -]{7,}")
"""A phone gives a contact that has no name its e-mail address or its number as one."""


def read_contacts(text: str) -> Grid:
    """Most people's contacts have no birthday, so those cards are left out without a note."""
    cards = [pair for pair in enumerate(components(text, "VCARD")[1], 1) if "BDAY" in pair[1]]
    rows = [(n, [_name(card), Dated(written(card["BDAY"].split("T")[0]))]) for n, card in cards]
    return Grid(Unit.ENTRY, rows, NAME_AND_DATE)


def _name(card: Properties) -> str:
    family, given, *_ = *unescaped(card.get("N", ""), ";"), ""
    name = unescaped(card.get("FN", ""))[0]
    # Phones may write even a Japanese name with the given name first.
    if name in ("", f"{given} {family}"):
        name = full_name(family, given).strip()
    return "" if _ADDRESS.fullmatch(folded(name)) else name
