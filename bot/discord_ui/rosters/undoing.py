"""Undo, for the two steps that take one tap. A message carries all that its Undo needs.

So it works after a restart, and a removed name is not kept in the database for it.
"""

from collections.abc import Mapping, Sequence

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


def unpick_button(reply: Reply, before: Sequence[Entry]) -> Button:
    """After several draws in a row, it still leads back to what was there before the first."""
    _, ids, mark = reply.language, sorted(entry.id for entry in before), fingerprint(before)
    places = "".join(f"{ids.index(entry.id):03x}" for entry in before[:IN_PLAY])
    for size, newest, earlier in filter(None, map(routes.UNPICK.match, reply.controls)):
        places = earlier if (size, newest) == mark else places
    return Button(_("Undo"), routes.UNPICK(*mark, places))


def read_picked(entries: Sequence[Entry], size: int, newest: int, places: str) -> list[int]:
    if fingerprint(entries) != (size, newest):
        raise Refused(Reason.LIST_CHANGED)
    ids = sorted(entry.id for entry in entries)
    try:
        return [ids[int(places[at : at + 3], 16)] for at in range(0, len(places), 3)][:IN_PLAY]
    except (IndexError, ValueError):
        raise Outdated from None
