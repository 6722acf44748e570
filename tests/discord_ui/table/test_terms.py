"""What a table's terms must outlive: a rematch, an upgrade, and being opened by the bot itself."""

from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.computer.levels import Level
from bot.league.ledger import round_scored
from bot.rules import GAMES
from bot.rules.contract import RoundScore, option, options_of
from bot.rules.toyon import state
from bot.storage.models.league import Match
from bot.tables.lobby import new_lobby
from bot.tables.table import Closing, Seat, Venue
from bot.tables.terms import Clock, Terms
from tests.support.players import Player, play, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import rows, stored

TERMS = Terms("toyon", {"target": 5}, Level.HARD, Clock.SLOW)
OPTIONS = {"target": 5, "level": "hard", "clock": "slow", "computers": 2}


@dataclass(frozen=True, slots=True)
class LaterOptions(state.Options):
    teams: int = option(2, (0, 2))


async def upgrade_with_a_new_option(server, monkeypatch):
    await server.close()
    later = replace(GAMES["toyon"], options=options_of(LaterOptions), options_type=LaterOptions)
    monkeypatch.setitem(GAMES, "toyon", later)
    monkeypatch.setattr("bot.rules.toyon.game.TOYON", later)
    await server.restart()


async def stopped_match(server):
    """It is given a finished round, or it would not be kept."""
    (aoi,) = await seat(server, "toyon", "Aoi", **OPTIONS)
    score = RoundScore((1, 0, 0), "agari", 1, ({},) * 3, (None,) * 3)
    match_id = (await stored(server)).id
    await server.client.database.commit(round_scored(match_id=match_id, number=1, score=score))
    await aoi.stop()
    return aoi


async def test_a_stored_lobby_starts_after_an_option_is_added(server, monkeypatch):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False, target=5)
    await upgrade_with_a_new_option(server, monkeypatch)
    await aoi.press("lobby.start")
    assert aoi.hand
    assert await rows(server, select(Match.options)) == [{"target": 5, "teams": 2}]


@pytest.mark.parametrize("by_terms", [False, True], ids=["by match", "by terms"])
async def test_an_old_rematch_button_works_after_an_option_is_added(server, monkeypatch, by_terms):
    aoi = await stopped_match(server)
    await upgrade_with_a_new_option(server, monkeypatch)
    if by_terms:
        aoi.forge(standings(server), "rematch:toyon:target=5:hard:slow:2")
    else:
        (match_id,) = await rows(server, select(Match.id))
        aoi.forge(standings(server), f"rematch:{match_id}")
    await server.env.settle()
    table = await stored(server)
    assert table.terms == replace(TERMS, options={"target": 5, "teams": 2})
    assert len(table.seats) == 3


async def test_a_closed_lobby_reopens_on_its_terms(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False, **OPTIONS)
    await aoi.press("lobby.leave")
    await aoi.press("rematch", standings(server))
    assert (await stored(server)).terms == TERMS


async def test_another_servers_match_has_no_rematch_here(server):
    await stopped_match(server)
    (match_id,) = await rows(server, select(Match.id))
    far = server.env.create_guild("Another").create_text_channel("cards")
    ben = Player(server, "Ben", channel=far)
    await ben.slash("help")
    answer = ben.forge(server.messages(ben.member, far)[-1], f"rematch:{match_id}")
    await server.env.settle()
    assert text(answer) == "That no longer works. Use `/kinotake start` or `/toyon start` instead."
    assert await stored(server, far) is None


def cup_table(server, players):
    venue = Venue(server.guild.id, server.channel.id, "en", "UTC")
    people = [Seat(player.id, player.name) for player in players]
    return replace(new_lobby(7, venue, Terms("kinotake", {"rounds": 1}), people, 1), opener="a cup")


async def test_an_opener_that_fails_does_not_keep_a_closed_tables_secrets(server, caplog):
    server.errors_expected = True
    players = [Player(server, name) for name in ("Aoi", "Ben")]
    table = cup_table(server, players)  # whose opener nobody has registered
    await server.in_the_bot(server.client.tables.open_and_start(table))
    for player in players:
        await player.stop()
    assert (bool(standings(server)), await stored(server)) == (True, None)
    assert "KeyError" in caplog.text


async def test_a_table_opened_without_a_command_is_played_and_reports_its_end(server):
    players, heard = [Player(server, name) for name in ("Aoi", "Ben")], []

    def hear(view):
        heard.append((view.id, view.closing, len(view.points), bool(standings(server))))

    await server.in_the_bot(server.client.tables.open_and_start(cup_table(server, players)))
    await server.env.settle()
    assert "Ben" in text(table_message(server))
    await server.restart()
    server.client.tables.openers["a cup"] = SimpleNamespace(table_closed=hear)
    await play(players)
    assert heard == [(7, Closing.FINISHED, 1, True)]
