"""Short private answers to joining, leaving and the organiser's commands."""

from datetime import datetime

from bot.discord_ui.kit.screen import RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.routes import CANCEL
from bot.discord_ui.tournaments import routes, words
from bot.discord_ui.tournaments.screens.sign_up import when
from bot.locales import Language
from bot.tournaments.entries import may_join, was_seated
from bot.tournaments.tournament import Tournament


def created(tournament: Tournament, now: datetime, _: Language) -> Screen:
    zone = _("I read the time in {zone}, from `/settings`.", zone=plain(tournament.venue.time_zone))
    why_casual = _("It is casual, because it does not use this season's theme.")
    return screen(
        lines(
            _("Sign-up is open. Press **Join** if you want to play too."),
            when(tournament, now, _),
            small(zone) if tournament.starts_at else None,
            why_casual if tournament.terms.would_be_rated else None,
            small(_("`/tournament remove` takes a player out, and `/tournament cancel` ends it.")),
        )
    )


def joined(tournament: Tournament, user_id: int, _: Language) -> Screen:
    if (table := tournament.table_of(user_id)) and table.thread_id:
        return screen(_("👉 Your table: <#{channel_id}>", channel_id=table.thread_id))
    is_late = tournament.stages and not was_seated(tournament, tournament.number_of(user_id))
    return screen(
        lines(
            _("You're in. I'll mention you when your table opens."),
            small(_("You begin at the next stage, with no score.")) if is_late else None,
        )
    )


def confirm_leaving(tournament: Tournament, user_id: int, _: Language) -> Screen:
    forfeit = _("You would forfeit your table, too.") if tournament.table_of(user_id) else None
    return screen(
        lines("### " + _("Leave the tournament?"), forfeit),
        row(
            Button(_("Leave"), routes.WITHDRAW(tournament.id), RED),
            Button(_("Stay"), CANCEL()),
        ),
    )


def left(tournament: Tournament, user_id: int, _: Language) -> Screen:
    back = Button(_("Join again"), routes.JOIN(tournament.id))
    return screen(
        _("You have left the tournament."), row(back if may_join(tournament, user_id) else None)
    )


def confirm_cancel(tournament: Tournament, _: Language) -> Screen:
    return screen(
        lines(
            "### " + _("Cancel {name}?", name=plain(words.name_of(tournament, _))),
            _("Its tables close, and nobody wins it. This cannot be undone."),
        ),
        row(
            Button(_("Cancel the tournament"), routes.CANCEL_IT(tournament.id), RED),
            Button(_("Keep it"), CANCEL()),
        ),
    )


def confirm_removal(tournament: Tournament, user_id: int, name: str, _: Language) -> Screen:
    return screen(
        lines(
            "### " + _("Remove {name} from the tournament?", name=plain(name)),
            _("They forfeit any table that they are at, and can't rejoin."),
        ),
        row(
            Button(_("Remove them"), routes.REMOVE(tournament.id, user_id), RED),
            Button(_("Cancel"), CANCEL()),
        ),
    )


def removed(tournament: Tournament, user_id: int, name: str, _: Language) -> Screen:
    return screen(
        _("**{name}** has been removed from the tournament.", name=plain(name)),
        row(Button(_("Let them rejoin"), routes.READMIT(tournament.id, user_id))),
    )
