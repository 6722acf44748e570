"""Matches written through the ledger, as a table would write them."""

import random
from collections import defaultdict, namedtuple
from datetime import UTC, datetime
from itertools import count

from sqlalchemy import select

from bot.league import ledger, move_log
from bot.league.history import past_match, record_of
from bot.league.ledger import Mover, Outcome, Player
from bot.league.results import Forfeit
from bot.rules import GAMES
from bot.rules.contract import Birthday, RoundScore, Setup
from bot.rules.toyon.spelling import DATES
from bot.storage.models import Base, league
from bot.storage.writes import execute

GUILD = 900_000_000_000_000_001
CHANNEL = 900_000_000_000_000_002
NOVEMBER = datetime(2026, 11, 10, tzinfo=UTC)
SHORT = {"kinotake": {"rounds": 2, "deal": 17}, "toyon": {"target": 5}}

Move = namedtuple("Move", "seat events score state")

_ids = count(800_000_000_000_000_000)


async def open_match(
    session, game, players, *, guild_id=GUILD, channel_id=CHANNEL, names=None, **more
):
    """Players are user ids, or levels for computers. `names` is by user id."""
    match_id, names = next(_ids), names or {}
    await ledger.open_match(
        session,
        match_id=match_id,
        guild_id=guild_id,
        channel_id=channel_id,
        game=game,
        options=SHORT[game],
        players=[
            Player(None, who) if isinstance(who, str) else Player(who, name=names.get(who))
            for who in players
        ],
        **{"at": NOVEMBER, **more},
    )
    return match_id


async def finish(database, totals, *, game="toyon", at=NOVEMBER, ranked=True, forfeits=(), **where):
    """A one-round match with no moves, from a dict of each player's points."""
    seats = len(totals)
    score = RoundScore(tuple(totals.values()), "agari", 1, ({},) * seats, (None,) * seats)
    async with database.write() as session:
        match_id = await open_match(session, game, totals, at=at, **where)
        await execute(session, [ledger.round_scored(match_id=match_id, number=1, score=score)])
        outcome = Outcome.FINISHED if ranked else Outcome.STOPPED
        return await ledger.close_match(
            session,
            match_id=match_id,
            at=at,
            outcome=outcome,
            ranked=ranked,
            forfeits=dict.fromkeys(forfeits, Forfeit.AWAY),
        )


def birthdays(seat, seed):
    """Many more than a real list, so that random play soon completes a hand."""
    dates = random.Random(f"{seed}/{seat}").sample(DATES, 120)
    return tuple(Birthday(f"oshi-{seat}-{month}-{day}", month, day) for month, day in dates)


def playthrough(game, seats, seed):
    """Each move of a match by the real rules, made at random."""
    rules, chance = GAMES[game], random.Random(seed)
    lists = tuple(birthdays(seat, seed) for seat in range(seats))
    state, events = rules.start(Setup(seats, f"secret-seed-{seed}", SHORT[game], lists))
    yield Move(None, events, None, state)
    while not rules.is_over(state):
        question = rules.question(state)
        if question is None:
            state, events = rules.deal(state)
            yield Move(None, events, None, state)
            continue
        actions, pick = rules.legal(state, question.seat)
        if pick:
            cards = chance.sample(pick.cards, chance.randint(pick.fewest, pick.most))
            actions = [*actions, *pick.actions(tuple(cards))]
        state, events = rules.apply(state, question.seat, chance.choice(actions))
        yield Move(question.seat, events, rules.score(state), state)


async def play(database, game, players, *, seed=0, at=NOVEMBER, stop_in=None, end=True, **where):
    """A real match, or one that is stopped a few moves into the round `stop_in`."""
    rounds = moves_this_round = 0
    writes = []
    async with database.write() as session:
        match_id = await open_match(session, game, players, at=at, **where)
        for number, (seat, events, score, _) in enumerate(playthrough(game, len(players), seed)):
            if rounds + 1 == stop_in and (score or moves_this_round == 5):
                break
            by = Mover.DEALER if seat is None else Mover.PLAYER
            move = {"number": number, "seat": seat, "by": by, "events": events, "at": at}
            writes.append(ledger.move_made(match_id=match_id, **move))
            moves_this_round += 1
            if score:
                rounds, moves_this_round = rounds + 1, 0
                writes.append(ledger.round_scored(match_id=match_id, number=rounds, score=score))
        await execute(session, writes)
        if end:
            outcome = Outcome.STOPPED if stop_in else Outcome.FINISHED
            await ledger.close_match(
                session, match_id=match_id, at=at, outcome=outcome, ranked=not stop_in
            )
    return match_id


async def everything(database, models=None):
    """Every stored row, by table. Packed moves are unpacked, so that their text can be searched."""
    tables = [model.__table__ for model in models] if models else Base.metadata.sorted_tables
    async with database.read() as session:
        rows = {
            table.name: (await session.execute(select(table).order_by(*table.primary_key))).all()
            for table in tables
        }
    if packed := rows.get("packed_moves"):
        rows["packed_moves"] = [(row.match_id, move_log.unpack(row.record)) for row in packed]
    return rows


async def all_moves(connection):
    """The moves of every match, running or ended, by match id and oldest match first."""
    logs = defaultdict(list)
    running = select(league.Move.__table__).order_by("match_id", "number")
    for move in await connection.execute(running):
        logs[move.match_id].append(move)
    for packed in await connection.execute(select(league.PackedMoves.__table__)):
        logs[packed.match_id] = move_log.unpack(packed.record)
    return dict(sorted(logs.items()))


async def change_moves(database, match_id, change):
    """Rewrite the moves of a match that has ended. `change` takes the list and gives another."""
    async with database.write() as session:
        packed = await session.get_one(league.PackedMoves, match_id)
        packed.record = move_log.pack(change(move_log.unpack(packed.record)))


async def stored_record(database, match_id, guild_id=GUILD):
    async with database.read() as session:
        return await record_of(session, await past_match(session, guild_id, match_id))
