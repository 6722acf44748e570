"""The screens of `/mod`: its confirmations and its log."""

from collections.abc import Mapping, Sequence

from bot.discord_ui.kit.inputs import a_count
from bot.discord_ui.kit.paging import pager
from bot.discord_ui.kit.router import Route
from bot.discord_ui.kit.screen import GREEN, RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.league import words
from bot.discord_ui.league.settings_screens import TITLES
from bot.discord_ui.routes import CANCEL
from bot.league.mod_log import Action
from bot.locales import N_, Language
from bot.storage.models.league import Member
from bot.storage.models.moderation import LogEntry

EXCLUDE: Route[int] = Route("mod.exclude", int)
HIDE_NAMES: Route[int, int] = Route("mod.names", int, a_count)
"""The member, and 1 to hide or 0 to show."""
LOG: Route[int] = Route("mod.log", a_count)

_LOG_TEXTS = {
    Action.VOID: N_("{moderator} voided match #{detail}"),
    Action.UNVOID: N_("{moderator} had match #{detail} counted again"),
    Action.EXCLUDE: N_("{moderator} excluded {user}"),
    Action.RESTORE: N_("{moderator} restored {user}"),
    Action.HIDE_NAMES: N_("{moderator} hid the character names of {user}"),
    Action.SHOW_NAMES: N_("{moderator} showed the character names of {user} again"),
    Action.KICK: N_("{moderator} kicked {user} from a table in <#{detail}>"),
    Action.UNKICK: N_("{moderator} let {user} back to a table in <#{detail}>"),
    Action.STOP: N_("{moderator} stopped a table in <#{detail}>"),
    Action.END_SEASON: N_("{moderator} ended season {detail}"),
    Action.RENAME_SEASON: N_("{moderator} renamed the season to “{detail}”"),
    Action.CHANGE_SETTING: N_("{moderator} changed a setting: {detail}"),
    Action.EDIT_THEME: N_("{moderator} edited a theme made by {user}"),
    Action.DELETE_THEME: N_("{moderator} deleted a theme made by {user}"),
    Action.DELETE_THEMES: N_("{moderator} deleted themes made by {user}: {detail}"),
    Action.CANCEL_TOURNAMENT: N_("{moderator} cancelled a tournament in <#{detail}>"),
    Action.REMOVE_ENTRANT: N_("{moderator} removed {user} from a tournament in <#{detail}>"),
    Action.READMIT_ENTRANT: N_("{moderator} let {user} back into a tournament in <#{detail}>"),
}


def confirm_exclude(user_id: int, name: str, _: Language, *, bars_moderator: bool) -> Screen:
    barred = _("They have entered a tournament, and you can't play in it afterwards.")
    return screen(
        lines(
            "### " + _("Exclude {name}?", name=plain(name)),
            _(
                "They come off this season's boards and podium, and can't join new tables. "
                "The ratings are worked out again without them. `/mod restore` undoes this."
            ),
            small(_("They are withdrawn from any tournament, too.")),
            small(barred) if bars_moderator else None,
            small(_("To remove them from a match that is being played, use `/table kick` there.")),
        ),
        row(Button(_("Exclude"), EXCLUDE(user_id), RED), Button(_("Cancel"), CANCEL())),
    )


def confirm_names(user_id: int, name: str, are_hidden: bool, _: Language) -> Screen:
    if are_hidden:
        question = lines(
            "### " + _("Show the character names of {name} again?", name=plain(name)),
            _("Others see only the dates at present."),
        )
        yes = Button(_("Show names"), HIDE_NAMES(user_id, 0), GREEN)
    else:
        question = lines(
            "### " + _("Hide the character names of {name}?", name=plain(name)),
            _(
                "In this server, others will see only the dates, in past matches too. "
                "Use this command again to undo it."
            ),
            small(_("That goes for the themes that they have made, too.")),
            small(_("Messages that have already been posted do not change.")),
        )
        yes = Button(_("Hide names"), HIDE_NAMES(user_id, 1), RED)
    return screen(question, row(yes, Button(_("Cancel"), CANCEL())))


def log_screen(
    entries: Sequence[LogEntry], known: Mapping[int, Member], page: int, has_more: bool, _: Language
) -> Screen:
    logged = (lines(_log_line(one, known, _), small(words.instant(one.made_at))) for one in entries)
    return screen(
        "## 🛡️ " + _("Moderation log"),
        lines(*logged) or _("Nothing has been done yet."),
        pager(page, has_more, LOG, _),
    )


def _log_line(entry: LogEntry, known: Mapping[int, Member], _: Language) -> str:
    text, detail = _LOG_TEXTS[Action(entry.action)], entry.detail or ""
    moderator, user = (
        f"**{words.member(one or 0, known, _)}**" for one in (entry.moderator_id, entry.user_id)
    )
    detail = _(TITLES[detail]) if entry.action == Action.CHANGE_SETTING else plain(detail)
    return _(text, moderator=moderator, user=user, detail=detail)
