"""The queries that have no stored totals to read: a person's solo matches, and a theme's names.

    python -m benchmarks.searches
    python -m benchmarks.searches --database postgresql://…/empty

One person has 5,000 of the database's 100,000 solo matches. One server has as many themes as it
may, each as large as it may be. Times are medians on the wall clock.
"""

import argparse
import asyncio
import random
import statistics
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import insert, text
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import history, solo_matches, theme_search, themes
from bot.rosters.limits import LIST_SIZE, NAME_LENGTH, THEMES_A_SERVER
from bot.rules.contract import Birthday
from bot.storage.database import Database
from bot.storage.models.league import Match, Seat

GUILD, BUSIEST, NEWCOMER = 1, 1, 10**6
MATCHES = 100_000
START = datetime(2026, 1, 1, tzinfo=UTC)
REPEATS = 30


async def generate(session: AsyncSession) -> None:
    chance = random.Random(0)
    matches: list[dict[str, Any]] = []
    seats: list[dict[str, Any]] = []
    for number in range(1, MATCHES + 1):
        at, game = START + timedelta(minutes=number), chance.choice(("kinotake", "toyon"))
        times = {"started_at": at, "ended_at": at}
        matches.append({"id": number, "game": game, "options": {}, "outcome": "finished", **times})
        user_id = chance.randint(2, 10_000) if number % 20 else BUSIEST
        level = chance.choice(("easy", "normal", "hard"))
        for seat, place in enumerate(chance.sample((1, 2, 3), 3)):
            who = {"user_id": None if seat else user_id, "level": level if seat else None}
            seats.append({"match_id": number, "seat": seat, "place": place, **who})
    await session.execute(insert(Match), matches)
    await session.execute(
        insert(Seat).values(forfeited=False).execution_options(render_nulls=True), seats
    )
    for _ in range(THEMES_A_SERVER):
        names = ("".join(chance.choices(ascii_lowercase, k=NAME_LENGTH)) for _ in range(LIST_SIZE))
        held = [Birthday(name, 2, 3) for name in names]
        await themes.create(session, GUILD, "Theme", held, author_id=2, author_name="Author")
    if session.get_bind().dialect.name == "postgresql":
        await session.execute(text("ANALYZE"))  # as autovacuum would have done by now


async def suggest(session: AsyncSession, typed: str) -> object:
    theme_ids = await theme_search.searchable(session, GUILD, BUSIEST)
    return await theme_search.names(session, theme_ids, typed, 25)


async def dates(session: AsyncSession) -> object:
    return await theme_search.named(session, await theme_search.searchable(session, GUILD, 1), "a")


QUERIES: dict[str, Callable[[AsyncSession], Awaitable[object]]] = {
    "/history, first page": lambda s: history.recent_solo(s, BUSIEST, skip=0, take=7),
    "/history, last page": lambda s: history.recent_solo(s, BUSIEST, skip=4998, take=7),
    "one match": lambda s: history.past_match(s, None, MATCHES, reader_id=BUSIEST),
    "/stats": lambda s: solo_matches.tallies(s, BUSIEST),
    "whether a newcomer has any": lambda s: solo_matches.has_any(s, NEWCOMER),
    "names, nothing typed": lambda s: suggest(s, ""),
    "names, one letter": lambda s: suggest(s, "a"),
    "names, four letters": lambda s: suggest(s, "miku"),
    "a name's dates": dates,
}


async def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--database", metavar="URL", help="default: temporary SQLite")
    url = parser.parse_args().database
    with TemporaryDirectory() as folder:
        database = Database(url or f"sqlite:///{folder}/searches.db")
        async with database.opened():
            async with database.write() as session:
                await generate(session)
            for name, ask in QUERIES.items():
                times = []
                for _ in range(REPEATS):
                    began = time.perf_counter()
                    async with database.read() as session:
                        await ask(session)
                    times.append(1000 * (time.perf_counter() - began))
                print(f"{name}: {statistics.median(times):.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
