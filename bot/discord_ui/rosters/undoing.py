"""Undo, for the two steps that take one tap. A message carries all that its Undo needs.

So it works after a restart, and a removed name is not kept in the database for it.
"""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Button, Screen
from bot.discord_ui.kit.text import lines
from bot.discord_ui.rosters import forms, routes
from bot.discord_ui.rosters.entry_text import titled
from bot.discord_ui.rosters.list_screens import changed_screen, fingerprint
from bot.locales import Language
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import IN_PLAY, NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rosters.typed import typed_birthday
from bot.rules.contract import Birthday


def newly_in_play(before: Sequence[Entry], after: Sequence[Entry]) -> list[Entry]:
    were = {entry.id for entry in before[:IN_PLAY]}
    return [entry for entry in after[:IN_PLAY] if entry.id not in were]


def removed_screen(
    removed: Sequence[Entry], came_in: Sequence[Entry], size: int, _: Language
) -> Screen:
    successors = (entry.id for entry in came_in)
    parts = (f"{e.month}-{e.day}-{next(successors, 0) if e.in_play else 0}" for e in removed)
    news = lines(
        _("Removed from your list:"),
        *(titled(entry, _, NAME_LENGTH) for entry in removed),
        _("Now in play:") if came_in else None,
        *(titled(entry, _) for entry in came_in),
    )
    return changed_screen(news, size, _, Button(_("Undo"), routes.PUT_BACK(".".join(parts))))


def put_back_screen(
    removed: Iterable[Birthday], went_out: Sequence[Entry], size: int, _: Language
) -> Screen:
    news = lines(
        _("Back on your list:"),
        *(titled(birthday, _, NAME_LENGTH) for birthday in removed),
        _("Back in reserve:") if went_out else None,
        *(titled(entry, _) for entry in went_out),
    )
    return changed_screen(news, size, _)


def read_removed(reply: Reply, written: str) -> Mapping[Birthday, int]:
    """Each entry that the clicked message says was removed, and the id of who replaced it."""
    try:
        numbers = [[int(number) for number in part.split("-")] for part in written.split(".")]
        return {
            typed_birthday(name, f"{month}/{day}"): successor
            for name, (month, day, successor) in zip(forms.in_bold(reply), numbers, strict=False)
        }
    except ValueError:
        raise Outdated from None


class Lineup(NamedTuple):
    """Which entries were in play. Their ids would not fit in a button, but their places do."""

    size: int
    newest: int
    places: str
    """In hexadecimal, among the entries by age."""

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Lineup":
        ids = sorted(entry.id for entry in entries)
        places = "".join(f"{ids.index(entry.id):03x}" for entry in entries[:IN_PLAY])
        return cls(*fingerprint(entries), places)

    @classmethod
    def to_undo(cls, reply: Reply) -> "Lineup | None":
        """That of the clicked message's Undo, which stays while its pages are turned."""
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
