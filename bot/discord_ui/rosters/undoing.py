"""Undo for Pick at random. Its button carries the 15 entries that were in play before."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.list_screens import fingerprint
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import IN_PLAY
from bot.rosters.lists import Entry


class Lineup(NamedTuple):
    """Which entries were in play. Their ids would not fit in a button, but their indexes do."""

    size: int
    newest: int
    places: str
    """Each entry's index in the list sorted by id, as three hexadecimal digits."""

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Lineup":
        ids = sorted(entry.id for entry in entries)
        places = "".join(f"{ids.index(entry.id):03x}" for entry in entries[:IN_PLAY])
        return cls(*fingerprint(entries), places)

    @classmethod
    def to_undo(cls, reply: Reply) -> "Lineup | None":
        """The line-up in the clicked message's Undo button, so that turning a page keeps Undo."""
        return next(
            (cls(*found) for found in map(routes.UNPICK.match, reply.controls) if found), None
        )

    def ids(self, entries: Sequence[Entry]) -> list[int]:
        ids = sorted(entry.id for entry in entries if entry.id <= self.newest)
        if len(ids) != self.size:
            raise Refused(Reason.LIST_CHANGED)
        try:
            return [ids[int(place, 16)] for place in wrap(self.places, 3)][:IN_PLAY]
        except (IndexError, ValueError):
            raise Outdated from None
