"""What a user types about entries: a new name and date, or a query to find some."""

from collections.abc import Sequence

from bot.rosters.dates import read_date, written
from bot.rosters.faults import BadEntry
from bot.rosters.lists import Entry
from bot.rosters.names import name_fault, search_key, tidy
from bot.rules.contract import Birthday


def typed_birthday(name: str, date: str) -> Birthday:
    name = tidy(name)
    if fault := name_fault(name):
        raise BadEntry(fault)
    return Birthday(name, *read_date(date))


def search(entries: Sequence[Entry], query: str) -> list[Entry]:
    """The matches, with names that start with the query first. An empty query matches all."""
    wanted = search_key(query)
    if not wanted:
        return list(entries)
    date = written(query).meanings[:1]
    keyed = [(search_key(entry.name), entry) for entry in entries]
    found = [
        (key, entry) for key, entry in keyed if wanted in key or (entry.month, entry.day) in date
    ]
    found.sort(key=lambda pair: (pair[0] != wanted, not pair[0].startswith(wanted)))
    return [entry for _, entry in found]


def named(entries: Sequence[Entry], name: str) -> list[Entry]:
    """The entries with exactly this name or, if there are none, with the same `search_key`."""
    name, key = tidy(name), search_key(name)
    exact = [entry for entry in entries if entry.name == name]
    return exact or [entry for entry in entries if key and search_key(entry.name) == key]
