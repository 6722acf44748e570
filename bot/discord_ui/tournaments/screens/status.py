"""The private screens: the full standings with the viewer's place, and the server's tournaments."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.tournaments import name_of
from bot.discord_ui.kit.paging import Page, pager
from bot.discord_ui.kit.screen import Button, Choice, Divider, Menu, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.tournaments import routes, words
from bot.discord_ui.tournaments.screens.ending import outcome
from bot.discord_ui.tournaments.screens.progress import scoring_notes, state
from bot.discord_ui.tournaments.screens.sign_up import when
from bot.league.tournaments import EntrantStatus
from bot.locales import Language
from bot.tournaments.entries import may_join
from bot.tournaments.schedule import finalists
from bot.tournaments.standings import (
    final_table,
    opponents_scores,
    scores_at,
    standings,
    tables_missed,
)
from bot.tournaments.tournament import Tournament, TournamentPhase

PLACES_A_PAGE = 15


def status(
    tournament: Tournament,
    user_id: int,
    page: int | None,
    now: datetime,
    _: Language,
    *,
    trouble: str | None = None,
) -> Screen:
    """If no page is asked for, show the page that lists the viewer."""
    scores, mine = standings(tournament), tournament.number_of(user_id)
    if page is None:
        page = [*scores].index(mine) // PLACES_A_PAGE if mine in scores else 0
    shown = Page.of([*enumerate(scores.items(), 1)], page, PLACES_A_PAGE)
    if tournament.stages:
        places = [
            words.standing(tournament, place, number, score, _) + " 👈" * (number == mine)
            for place, (number, score) in shown.items
        ]
    else:
        places = [words.player(tournament, number, _) for _place, (number, _score) in shown.items]
    can_join = mine not in tournament.playing and may_join(tournament, user_id)
    return screen(
        lines(words.heading(tournament, _), _state(tournament, now, trouble, _)),
        _own(tournament, user_id, _),
        Divider(),
        lines(
            words.standings_heading(tournament, _),
            *places,
            scoring_notes(tournament, _) if tournament.stages else None,
        ),
        row(*shown.buttons(partial(routes.STANDINGS, tournament.id))),
        row(Button(_("Join"), routes.JOIN(tournament.id)) if can_join else None),
        accent=words.ACCENT,
    )


def _state(tournament: Tournament, now: datetime, trouble: str | None, _: Language) -> str:
    if tournament.ended_at:
        return outcome(tournament, _)
    if tournament.phase is TournamentPhase.SIGN_UP:
        return when(tournament, now, _)
    return state(tournament, now, trouble, _)


def _own(tournament: Tournament, user_id: int, _: Language) -> str:
    mine = tournament.number_of(user_id)
    won = [
        words.share(scores[mine].share)
        for stage in tournament.stages
        for scores in map(scores_at, stage.tables)
        if mine in scores and not stage.is_final
    ]
    so_far = small(_("Your scores: {scores}", scores=" + ".join(won))) if won else None
    if not tournament.has_old_tie_break and mine in (faced := opponents_scores(tournament)):
        mean = _("Your opponents' scores: {score} on average", score=words.share(faced[mine]))
        so_far = lines(so_far, small(mean))
    if tournament.ended_at:
        return lines(so_far)
    if mine is None or tournament.entrants[mine].entry is not EntrantStatus.PLAYING:
        return lines(_("You aren't playing in this tournament."), so_far)
    if tables_missed(tournament)[mine] and tournament.has_stages_to_seat:
        so_far = lines(so_far, _("⚠️ You have missed a table. Missing another withdraws you."))
    return lines(what_is_next(tournament, user_id, _), so_far)


def what_is_next(tournament: Tournament, user_id: int, _: Language) -> str:
    """What a user who is playing in the tournament is waiting for."""
    table = tournament.table_of(user_id)
    if table and table.thread_id:
        return _("👉 Your table: <#{channel_id}>", channel_id=table.thread_id)
    if tournament.has_stages_to_seat or table:
        return _("You're in. I'll mention you when your table opens.")
    if final := final_table(tournament):
        return lines(_("You didn't reach the final."), words.watch_final(final, _))
    if tournament.phase is TournamentPhase.STAGE:
        return _(
            "The top {n} play the final, once every table has ended.", n=tournament.sizes.usual
        )
    if tournament.number_of(user_id) in finalists(tournament):
        return _("You're in the final. I'll mention you when its table opens.")
    return _(
        "You didn't reach the final, unless a finalist leaves. Watch it from <#{channel_id}>.",
        channel_id=tournament.venue.channel_id,
    )


def listing(tournaments: Sequence[Tournament], page: int, has_more: bool, _: Language) -> Screen:
    choices = tuple(Choice(name_of(one, _), str(one.id)) for one in tournaments)
    none = _("The channels that you can see have no tournaments. `/tournament create` opens one.")
    return screen(
        "## 🏆 " + _("Tournaments"),
        lines(*(_listed(one, _) for one in tournaments))
        or (_("There are no more tournaments.") if page else none),
        Menu(routes.OPEN_LISTED(), _("See the standings"), choices) if choices else None,
        pager(page, has_more, routes.LIST, _),
        accent=words.ACCENT,
    )


def _listed(tournament: Tournament, _: Language) -> str:
    day = tournament.ended_at or tournament.starts_at or tournament.created_at
    if tournament.podium:
        result = words.medal(tournament, 0, words.player(tournament, tournament.podium[0], _), _)
    elif tournament.ended_at:
        result = _("Cancelled")
    else:
        doing = _("Under way") if tournament.stages else _("Open for sign-up")
        result = f"{doing} <#{tournament.venue.channel_id}>"
    players = _.plural("{n} player", "{n} players", len(standings(tournament)))
    return lines(
        f"{GAME_UIS[tournament.terms.game].emoji} **{plain(name_of(tournament, _))}**",
        result,
        small(f"<t:{int(day.timestamp())}:D> · {players}"),
    )
