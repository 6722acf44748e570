"""The messages that mention people: for a table, for a hold, and for trouble with threads."""

from collections.abc import Iterable

from bot.discord_ui.games.tournaments import name_of, stage_name
from bot.discord_ui.kit.screen import GREEN, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.routes import READY
from bot.discord_ui.tournaments import routes
from bot.league.results import is_former
from bot.locales import Language
from bot.tournaments.tournament import Tournament

MENTIONS_A_MESSAGE = 61
"""So that 120 players and an organiser take two messages, each within 2,000 characters."""


def call(tournament: Tournament, index: int, _: Language, *, is_dealt: bool = False) -> Screen:
    """Mention a table's players or, if they have been mentioned, only its new substitutes."""
    table, playing = tournament.open_tables[index], tournament.playing
    assert table.id
    called = table.substitutes_to_call if table.were_players_called else table.players
    user_ids = [tournament.entrants[n].user_id for n in called if n in playing]
    users, name = _mentions(user_ids), plain(name_of(tournament, _))
    if table.were_players_called:
        text = _(
            "{users} A finalist has left **{name}**, and you are next in the standings. "
            "Press Ready to take their seat.",
            users=users,
            name=name,
        )
    elif is_dealt:
        text = _(
            "{users} Your match in **{name}** goes on, and the clock is running. "
            "Press Ready to see your hand.",
            users=users,
            name=name,
        )
    else:
        text = _(
            "{users} This is your table in **{name}** ({stage}). Press Ready to play.",
            users=users,
            name=name,
            stage=stage_name(tournament, len(tournament.stages), _),
        )
    if table.thread_id != table.id:
        text = lines(_("**This thread replaces the table's earlier one.**"), text)
    return screen(text, row(Button(_("Ready"), READY(table.id), GREEN)), pings=user_ids)


def hold_calls(tournament: Tournament, _: Language) -> list[Screen]:
    players = (tournament.entrants[number].user_id for number in tournament.playing)
    user_ids = [u for u in dict.fromkeys((tournament.organiser_id, *players)) if not is_former(u)]
    text = _(
        "⏸️ **{name}** is paused after a long interruption. When the players are back, "
        "the organiser or anyone with Manage Events can press **Carry on**.",
        name=plain(name_of(tournament, _)),
    )
    starts = range(0, len(user_ids), MENTIONS_A_MESSAGE)
    return [
        screen(lines(text, _mentions(some)), row(carry_on_button(tournament, _)), pings=some)
        for some in (user_ids[start : start + MENTIONS_A_MESSAGE] for start in starts)
    ]


def carry_on_button(tournament: Tournament, _: Language) -> Button:
    return Button(_("Carry on"), routes.CARRY_ON(tournament.id), GREEN)


def trouble_call(tournament: Tournament, trouble: str, _: Language) -> Screen:
    organiser = [tournament.organiser_id]
    patience = _("I try again each minute, and cancel the tournament after three days.")
    return screen(lines(f"{_mentions(organiser)} {trouble}", small(patience)), pings=organiser)


def _mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def lacks_permissions(permissions: str, _: Language) -> str:
    return _("⚠️ I need {permissions} here to open the tables.", permissions=permissions)


def held_up(_: Language) -> str:
    return _("⚠️ Discord is holding up a table. I'll keep trying.")
