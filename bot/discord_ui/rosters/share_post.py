"""The post of `/toyon roster share`. Its buttons read the birthdays back from it.

So they give what was shared, whatever has become of the list since, and nothing is stored.
"""

from collections.abc import Sequence

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated, Route
from bot.discord_ui.kit.screen import Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, spelled_out
from bot.discord_ui.rosters.entry_text import titled
from bot.discord_ui.rosters.forms import in_bold
from bot.locales import Language
from bot.rosters.limits import IN_PLAY, NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rules.contract import Birthday
from bot.rules.toyon.spelling import DATES

# Each carries who shared, and the days of the year joined by dots. The post has the names.
ADD: Route[int, str] = Route("share.add", int, str)
SAVE: Route[int, str] = Route("share.save", int, str)
NAMED: Route[int, str] = Route("share.named", int, str)


def share_screen(
    user_id: int,
    playing: Sequence[Entry],
    _: Language,
    *,
    in_server: bool = True,
) -> Screen:
    mention = f"<@{user_id}>"
    title = "### " + _("{player}'s birthdays for Toyon", player=mention)
    if not any(entry.name for entry in playing):  # so there is nothing to copy
        return screen(title, lines(*(spelled_out(e.month, e.day, _) for e in playing)))
    days = ".".join(str(DATES.index((entry.month, entry.day))) for entry in playing)
    is_enough = in_server and len(playing) == IN_PLAY
    return screen(
        title,
        lines(*(titled(entry, _, NAME_LENGTH) for entry in playing)),
        row(
            Button(_("Add to my list"), ADD(user_id, days)),
            Button(_("Save as a theme"), SAVE(user_id, days)) if is_enough else None,
        ),
    )


def shared(reply: Reply, days: str) -> list[Birthday]:
    try:
        pairs = zip(in_bold(reply), days.split("."), strict=True)
        return [Birthday(name, *DATES[int(day)]) for name, day in pairs]
    except (IndexError, ValueError):
        raise Outdated from None
