"""Short private answers to joining, leaving and the organiser's commands."""

from datetime import datetime, timezone, tzinfo

from bot.discord_ui.games.tournaments import WITHDRAW, name_of
from bot.discord_ui.kit.screen import RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.routes import CANCEL
from bot.discord_ui.tournaments import routes
from bot.discord_ui.tournaments.screens.sign_up import when
from bot.discord_ui.tournaments.screens.status import what_is_next
from bot.locales import Language
from bot.swiss.stages import was_seated
from bot.tournaments.entries import may_join
from bot.tournaments.substitutes import reserves
from bot.tournaments.tournament import Tournament, TournamentPhase


def created(tournament: Tournament, zone: tzinfo | None, now: datetime, _: Language) -> Screen:
    """`zone` is the time zone in which the start time was read, or None if none was needed."""
    why_casual = _("It is casual, because it does not use this season's theme.")
    return screen(
        lines(
            _("Sign-up is open. Press **Join** if you want to play too."),
            when(tournament, now, _),
            _zone_note(zone, _),
            why_casual if tournament.terms.would_be_rated else None,
            small(_("`/tournament remove` takes a player out, and `/tournament cancel` ends it.")),
        )
    )


def rescheduled(tournament: Tournament, zone: tzinfo | None, now: datetime, _: Language) -> Screen:
    kept = _("The time has changed, and everyone who joined is still in.")
    return screen(lines(kept, when(tournament, now, _), _zone_note(zone, _)))


def _zone_note(zone: tzinfo | None, _: Language) -> str | None:
    if zone is None:
        return None
    if isinstance(zone, timezone):  # a fixed offset was typed, as `/settings` holds named zones
        return small(_("I read the time in {zone}, as typed.", zone=str(zone).removesuffix(":00")))
    return small(_("I read the time in {zone}, from `/settings`.", zone=plain(str(zone))))


def joined(tournament: Tournament, user_id: int, _: Language) -> Screen:
    is_late = tournament.stages and not was_seated(tournament.stages, tournament.number_of(user_id))
    return screen(
        lines(
            what_is_next(tournament, user_id, _),
            small(_("You begin at the next stage, with no score.")) if is_late else None,
        )
    )


def confirm_leaving(tournament: Tournament, user_id: int, _: Language) -> Screen:
    at_table = _(
        "You would forfeit your table too. If you are its last player, it ends as it stands."
    )
    if tournament.terms.rated:
        at_table = lines(at_table, _("Its match is ranked if a round has been finished."))
    forfeit = at_table if tournament.table_of(user_id) else None
    offered = _("If the final has not been dealt, your seat is offered to the next player.")
    return screen(
        lines(
            "### " + _("Leave the tournament?"),
            forfeit,
            offered if forfeit and reserves(tournament) else None,
        ),
        row(
            Button(_("Leave"), WITHDRAW(tournament.id), RED),
            Button(_("Stay"), CANCEL()),
        ),
    )


def left(tournament: Tournament, user_id: int, _: Language) -> Screen:
    back = Button(_("Join again"), routes.JOIN(tournament.id))
    # Offer no way back while a substitute could be taking the finalist's seat.
    may_undo = may_join(tournament, user_id) and not reserves(tournament)
    return screen(_("You have left the tournament."), row(back if may_undo else None))


def confirm_cancel(tournament: Tournament, _: Language) -> Screen:
    unrated = _(
        "Unfinished matches are not rated, unless someone has left them. "
        "If you are playing in one, cancelling counts as leaving it."
    )
    return screen(
        lines(
            "### " + _("Cancel {name}?", name=plain(name_of(tournament, _))),
            _("Its tables close, and nobody wins it. This cannot be undone."),
            unrated if tournament.terms.rated else None,
            small(_("Everyone will see that you cancelled it.")),
        ),
        row(
            Button(_("Cancel the tournament"), routes.CANCEL_IT(tournament.id), RED),
            Button(_("Keep it"), CANCEL()),
        ),
    )


def confirm_removal(tournament: Tournament, user_id: int, name: str, _: Language) -> Screen:
    in_play = _(
        "The removal costs them no rating. The standings will say that you did it, "
        "and you can't play in this tournament afterwards."
    )
    ends_table = _("If they are its last player, the table ends as it stands.")
    return screen(
        lines(
            "### " + _("Remove {name} from the tournament?", name=plain(name)),
            _("They forfeit any table that they are at, and can't rejoin."),
            ends_table if tournament.table_of(user_id) else None,
            None if tournament.phase is TournamentPhase.SIGN_UP else small(in_play),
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
