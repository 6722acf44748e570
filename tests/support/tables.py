"""Putting players in a chosen position, and checking what the database holds afterwards."""

import re
from dataclasses import asdict, replace

from sqlalchemy import select

from bot.rules import GAMES
from bot.storage.models.league import Match
from bot.storage.models.tables import OpenTable
from bot.tables import snapshot, store
from bot.tables.table import Change, Seat, Status, Table, Venue
from bot.tables.terms import Clock, Terms
from tests.rules.toyon import notation as toyon
from tests.support.matches import all_moves
from tests.support.players import Player
from tests.support.server import text

NAMES = ("Aoi", "Ben", "Chika", "Dai", "Emi", "Fumi")


def quiet_toyon(seats=3, **fields):
    """A position in which nobody can win, and the first three can each play a heart in turn."""
    hands = ("3h 4c 7s", "4h 6c 7d", "6h 3c 7c", "10c 10d", "11c 11d", "12c 12d")
    return toyon.position(*hands[:seats], **{"dates": dict.fromkeys(range(seats), "9/13")} | fields)


def direct_for(seat, **fields):
    """When the first player plays their 3 of hearts, this seat is asked about a Direct."""
    hands = ["3h 4c 7s", "6c 7d", "6d 7c"]
    hands[seat] = "12c 12d"
    dates = dict.fromkeys(range(3), "9/13") | {seat: "12/3"}
    return toyon.position(*hands, **{"dates": dates} | fields)


def table_in(state, user_ids, *, clock="normal", table_id=1, venue=None):
    """A table in play. Seats beyond the users are computers'."""
    game = next(rules for rules in GAMES.values() if isinstance(state, rules.state_type))
    humans = [Seat(user_id, name) for user_id, name in zip(user_ids, NAMES, strict=False)]
    seats = (*humans, *[Seat()] * (len(state.hands) - len(humans)))
    terms = Terms(
        game.name,
        game.stated_options(game.changed_rules(asdict(state.options))),
        clock=Clock(clock),
    )
    venue = venue or Venue(1, 1, "en", "UTC")
    return Table(table_id, venue, terms, "test", user_ids[0], seats, Status.PLAYING, state=state)


async def lay(server, state, *, humans=None, channel=None, clock="normal", **fields):
    """Store a table in this position, for the next restart to find, and give its players."""
    channel, now = channel or server.channel, server.env.now()
    players = [
        Player(server, name, channel=channel) for name in NAMES[: humans or len(state.hands)]
    ]
    players[0] = fields.pop("first", players[0])
    table = table_in(
        state,
        [player.id for player in players],
        clock=clock,
        table_id=server.env.backend.snowflake(),
        venue=Venue(channel.guild.id, channel.id, "en", "UTC"),
    )
    terms = replace(table.terms, **fields.pop("terms", {}))
    table = replace(table, terms=terms, **fields)
    async with server.client.database.write() as session:
        await store.add(session, table, now)
    await store.save(server.client.database, replace(table, state=None), 0, Change(table), now)
    return players


async def sit(server, state, **details):
    """Players in this position, each with their hand open."""
    players = await lay(server, state, **details)
    await server.restart()
    for player in players:
        await player.press("table.hand")
    return players


async def with_a_round_won(server, humans=2, **details):
    """Players in the second round, after Ben has won the first."""
    aoi, ben, *others = await sit(server, direct_for(1), humans=humans, **details)
    await aoi.tap("play.0")
    await ben.tap("claim")
    return aoi, ben, *others


async def rows(server, query):
    async with server.client.database.read() as session:
        return list(await session.scalars(query))


async def stored(server, channel=None):
    """The channel's open table as a restart would find it, or None."""
    here = OpenTable.channel_id == (channel or server.channel).id
    found = await rows(server, select(OpenTable.snapshot).where(here))
    return snapshot.load(found[0]) if found else None


async def moves(server):
    """The seat and the mover of every logged move but the deals."""
    async with server.client.database.read() as session:
        logged = [move for log in (await all_moves(session)).values() for move in log]
    return [(move.seat, move.mover) for move in logged if move.seat is not None]


async def outcomes(server):
    """How each match ended, and whether it was ranked."""
    matches = await rows(server, select(Match).order_by(Match.id))
    return [(match.outcome, match.season is not None) for match in matches]


def time_shown(server, message):
    """The seconds until the deadline that a message shows, or None."""
    found = re.search(r"<t:(\d+):R>", text(message))
    return int(found[1]) - int(server.env.now().timestamp()) if found else None
