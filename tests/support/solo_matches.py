"""Solo matches written through the ledger, with no table to play them at."""

from bot.storage.models.tables import SoloTable
from tests.support.matches import NOVEMBER, play

ALONE = {"guild_id": None, "channel_id": None}
"""The options that make `matches.play` or `matches.finish` store a solo match."""


async def unfinished(database, user_id, **more):
    """A Toyon match in its second round, with a table's row whose snapshot cannot be read."""
    players = [user_id, "easy", "easy"]
    match_id = await play(database, "toyon", players, stop_in=2, end=False, **ALONE, **more)
    row = {"id": match_id, "user_id": user_id, "game": "toyon", "slot": "match", "revision": 0}
    async with database.write() as session:
        session.add(SoloTable(**row, snapshot=b"secret-seed", hand=b"", expires_at=NOVEMBER))
    return match_id
