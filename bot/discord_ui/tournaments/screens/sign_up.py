"""The live message until the first stage: the terms, and who has joined."""

from datetime import datetime

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.terms import CLOCKS
from bot.discord_ui.kit.screen import GREEN, RED, Button, Divider, Screen, row, screen
from bot.discord_ui.kit.text import countdown, date_and_time, lines, small
from bot.discord_ui.routes import ADD_BIRTHDAYS, TABLE_RULES
from bot.discord_ui.themes import theme_title
from bot.discord_ui.tournaments import routes, words
from bot.discord_ui.tournaments.screens.call import carry_on_button
from bot.league.themes import Theme
from bot.locales import Language
from bot.rules import GAMES
from bot.tournaments import schedule
from bot.tournaments.tournament import FEWEST_PLAYERS, MOST_PLAYERS, Tournament

NAMES_SHOWN = 30


def sign_up(tournament: Tournament, theme: Theme | None, now: datetime, _: Language) -> Screen:
    terms, id_ = tournament.terms, tournament.id
    rules = TABLE_RULES(terms.game, house_rules.to_code(terms.game, terms.options))
    has_own_lists = GAMES[terms.game].birthdays_needed and not theme
    return screen(
        lines(words.heading(tournament, _), _format(tournament, _), when(tournament, now, _)),
        _terms(tournament, theme, _),
        Divider(),
        _players(tournament, _),
        row(
            Button(_("Join"), routes.JOIN(id_), GREEN),
            Button(_("Leave"), routes.LEAVE(id_), RED),
            carry_on_button(tournament, _)
            if tournament.hold
            else Button(_("Start"), routes.START(id_)),
        ),
        row(
            Button(_("Rules"), rules),
            Button(_("Add birthdays"), ADD_BIRTHDAYS()) if has_own_lists else None,
            Button(_("Change time"), routes.CHANGE_TIME(id_)),
        ),
        accent=words.ACCENT,
    )


def when(tournament: Tournament, now: datetime, _: Language) -> str:
    if tournament.hold:
        return words.paused(tournament.hold, _)
    if (starts_at := tournament.starts_at) and starts_at > now:
        return _(
            "🕘 Starts {time} ({when})", time=date_and_time(starts_at), when=countdown(starts_at)
        )
    if schedule.is_waiting_to_start(tournament, now):
        return _("🕘 It starts as soon as it has {n} players.", n=FEWEST_PLAYERS)
    return _("🕘 It starts when the organiser presses Start.")


def _format(tournament: Tournament, _: Language) -> str:
    terms, game = tournament.terms, GAME_UIS[tournament.terms.game]
    time = schedule.expected_time(words.match_time(terms, _), terms.clock, tournament.stage_count)
    count, about = tournament.stage_count, words.duration(time, _)
    stages = _.plural(
        "{n} stage and a final, about {time}",
        "{n} stages and a final, about {time}",
        count,
        time=about,
    )
    return f"{game.emoji} **{game.title(_)}** · {stages}"


def _terms(tournament: Tournament, theme: Theme | None, _: Language) -> str:
    terms = tournament.terms
    length = GAME_UIS[terms.game].length(terms.game_options, _).label
    stakes = _("Rated: it counts on the leaderboard") if terms.rated else _("Casual: not rated")
    return lines(
        _(
            "Each stage calls you to a new table, in a thread. The more of your table you beat, "
            "the more you score, and the top {n} play the final.",
            n=tournament.sizes.usual,
        ),
        house_rules.described(terms.game, terms.options, _),
        theme_title(theme, _) if theme else None,
        small(_("Each match: {length}", length=length)),
        small(_("Clock: {clock}", clock=_(CLOCKS[terms.clock]))),
        small(stakes if terms.has_suggest else f"{stakes} · " + _("Suggest is off")),
    )


def _players(tournament: Tournament, _: Language) -> str:
    playing = tournament.playing
    names = [words.player(tournament, number, _) for number in playing[:NAMES_SHOWN]]
    more = len(playing) - len(names)
    room = _("{fewest} to {most} can play", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
    return lines(
        "**" + _.plural("{n} player", "{n} players", len(playing)) + "**",
        _(", ").join(names),
        small(_("…and {n:,} more", n=more)) if more else None,
        small(room),
    )
