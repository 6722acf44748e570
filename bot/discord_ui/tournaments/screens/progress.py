"""The live message from the first stage on: the standings, and what everyone is waiting for."""

from datetime import datetime
from itertools import islice

from bot.discord_ui.games.tournaments import stage_name
from bot.discord_ui.kit.screen import RED, Button, Divider, Row, Screen, row, screen
from bot.discord_ui.kit.text import countdown, lines, small
from bot.discord_ui.tournaments import routes, words
from bot.discord_ui.tournaments.screens.call import carry_on_button
from bot.locales import Language
from bot.tournaments import schedule
from bot.tournaments.standings import standings
from bot.tournaments.tournament import Tournament, TournamentPhase

PLACES_SHOWN = 16


def progress(tournament: Tournament, now: datetime, trouble: str | None, _: Language) -> Screen:
    id_, is_open = tournament.id, tournament.has_stages_to_seat
    return screen(
        lines(words.heading(tournament, _), state(tournament, now, trouble, _)),
        _tables(tournament, _),
        Divider(),
        top_places(tournament, PLACES_SHOWN, _),
        row(
            Button(_("My place"), routes.MY_PLACE(id_)),
            Button(_("Join"), routes.JOIN(id_)) if is_open else None,
            Button(_("Leave"), routes.LEAVE(id_), RED),
        ),
        row(carry_on_button(tournament, _)) if tournament.hold else _break_buttons(tournament, _),
        accent=words.ACCENT,
    )


def state(tournament: Tournament, now: datetime, trouble: str | None, _: Language) -> str:
    """`trouble` says what keeps the tournament's tables from opening, if anything does."""
    played = len(tournament.stages)
    if tournament.hold:
        return words.paused(tournament.hold, _)
    if tournament.break_ends_at:
        following = stage_name(tournament, played + 1, _)
        when = countdown(tournament.break_ends_at)
        return lines(
            _("☕ **{stage}** begins {when}", stage=following, when=when),
            None if tournament.has_stages_to_seat else _finalists(tournament, _),
        )
    ends_at = tournament.stages[-1].ends_at
    if ends_at is None:
        note = _("The tables are opening.")
    elif ends_at > now:
        note = _(
            "⏳ Time runs out {when}, and each table then finishes its round",
            when=countdown(ends_at),
        )
    else:
        note = _("⏰ Time is up: last round")
    return lines(f"**{stage_name(tournament, played, _)}**", small(note), trouble)


def top_places(tournament: Tournament, most: int, _: Language) -> str:
    scores = standings(tournament)
    shown = enumerate(islice(scores.items(), most), 1)
    more = len(scores) - most
    return lines(
        *(words.standing(tournament, place, *entry, _) for place, entry in shown),
        small(_("…and {n:,} more", n=more)) if more > 0 else None,
        scoring_notes(tournament, _),
    )


def scoring_notes(tournament: Tournament, _: Language) -> str:
    if tournament.has_old_tie_break:
        order = _(
            "Beating your whole table scores 1. "
            "Ties go by fewer forfeits, then game points, then who joined first."
        )
    else:
        order = _(
            "Beating your whole table scores 1. Ties go by fewer forfeits, "
            "then game points, then opponents' scores, then who joined first."
        )
    voided = sum(table.is_voided for stage in tournament.stages for table in stage.tables)
    left_out = _.plural("{n} voided match is left out.", "{n} voided matches are left out.", voided)
    return lines(small(order), small(left_out) if voided else None)


def _finalists(tournament: Tournament, _: Language) -> str:
    finalists = schedule.finalists(tournament)
    names = _(", ").join(f"**{words.player(tournament, n, _)}**" for n in finalists)
    return _("Finalists: {names}", names=names)


def _tables(tournament: Tournament, _: Language) -> str | None:
    stage, playing = tournament.stages[-1:], tournament.open_tables.values()
    # Show no links until every table is open, or each new thread would cost an edit.
    if not (playing and stage[0].ends_at):
        return None
    if stage[0].is_final:
        return words.watch_final(stage[0].tables[0], _)
    count = _("Still playing: {n} of {tables}", n=len(playing), tables=len(stage[0].tables))
    return lines(count, *(f"<#{table.thread_id}>" for table in playing))


def _break_buttons(tournament: Tournament, _: Language) -> Row | None:
    if tournament.phase is not TournamentPhase.BREAK or not tournament.stages:
        return None
    this_break = tournament.id, len(tournament.stages)
    longer = words.duration(schedule.break_times(tournament.terms.clock).extension, _)
    return row(
        Button(_("Skip the break"), routes.SKIP_BREAK(*this_break)),
        Button(f"+{longer}", routes.EXTEND_BREAK(*this_break)),
    )
