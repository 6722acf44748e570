"""How much the database file grows for each finished match, with each game's default options.

python -m benchmarks.storage [--matches N]
"""

import argparse
import asyncio
import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bot.computer import players
from bot.computer.levels import Level
from bot.league import ledger
from bot.league.ledger import Mover, Outcome, Player
from bot.rules import GAMES
from bot.rules.contract import Birthday, Setup
from bot.rules.toyon.spelling import DATES
from bot.storage.database import Database
from bot.storage.writes import execute

GUILD = 1_400_000_000_000_000_000
MEMBERS = 12
KANA = [chr(code) for code in range(ord("ぁ"), ord("ん") + 1)]


def birthdays_of(member, how_many):
    chance = random.Random(member)
    dates = chance.sample(DATES, how_many)
    return tuple(Birthday("".join(chance.choices(KANA, k=6)), *date) for date in dates)


def play(game, match_id, members, chance):
    """The writes of a match in which every seat plays as the normal computer would."""
    rules, seed, at = GAMES[game], str(match_id), datetime(2026, 11, 10, tzinfo=UTC)
    lists = tuple(birthdays_of(member, rules.birthdays_needed) for member in members)
    state, events = rules.start(Setup(rules.usual_seats, seed, {}, lists))
    seat, rounds = None, count(1)
    for number in count(1):
        at += timedelta(seconds=chance.uniform(1, 15))
        by = Mover.DEALER if seat is None else Mover.PLAYER
        move = {"number": number, "seat": seat, "by": by, "events": events, "at": at}
        yield ledger.move_made(match_id=match_id, **move)
        if score := rules.score(state):
            yield ledger.round_scored(match_id=match_id, number=next(rounds), score=score)
            if rules.is_over(state):
                return
            seat, (state, events) = None, rules.deal(state)
        else:
            seat = rules.question(state).seat
            action = players.choose(game, Level.NORMAL, rules.view(state, seat), f"{seed}/{number}")
            state, events = rules.apply(state, seat, action)


async def store(database, game, number):
    """Store one match, and give the processor time that the transaction which ends it takes."""
    chance, match_id = random.Random(number), GUILD + (number << 32)
    match = {"match_id": match_id, "at": datetime(2026, 11, 10, tzinfo=UTC)}
    members = chance.sample(range(1, MEMBERS + 1), GAMES[game].usual_seats)
    seated = [Player(GUILD + member, name=f"Member {member}") for member in members]
    async with database.write() as session:
        where = {"guild_id": GUILD, "channel_id": GUILD}
        await ledger.open_match(session, **match, **where, game=game, options={}, players=seated)
        await execute(session, play(game, match_id, members, chance))
    began = process_time()
    async with database.write() as session:
        await ledger.close_match(session, **match, outcome=Outcome.FINISHED, ranked=True)
    return process_time() - began


def size(file):
    """The file's size, counting the pages that are still in the WAL and those that are free."""
    with closing(sqlite3.connect(file)) as connection:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return connection.execute(query).fetchone()[0]


async def measure(game, matches, file):
    database = Database(f"sqlite:///{file}")
    async with database.opened():
        await store(database, game, 0)  # later matches reuse the pages of its rows
        before = size(file)
        seconds = [await store(database, game, number + 1) for number in range(matches)]
        growth = (size(file) - before) / matches
    print(f"{game}: {growth / 1000:.1f} KB a match, {median(seconds) * 1000:.0f} ms to end it")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=60)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the databases there")
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        for name in GAMES:
            folder = arguments.keep or Path(temporary)
            asyncio.run(measure(name, arguments.matches, folder / f"{name}.db"))
