"""Which first-time tips a player has been shown."""

from sqlalchemy import BigInteger, String, bindparam, insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models.tables import SoloTable, TipSeen
from bot.storage.writes import Write

_USER, _NAME = bindparam("user", type_=BigInteger), bindparam("name", type_=String)
_SEEN = select(TipSeen.tip).where(TipSeen.user_id == _USER)
# A player at two tables can be shown the same tip at both.
_UNSEEN = select(_USER, _NAME).where(~_SEEN.where(TipSeen.tip == _NAME).exists())
_INSERT = insert(TipSeen).from_select([TipSeen.user_id, TipSeen.tip], _UNSEEN)
_SOLO_TABLE = select(SoloTable.id).where(SoloTable.user_id == _USER).with_for_update(read=True)
_INSERT_IF_SEATED = insert(TipSeen).from_select(
    [TipSeen.user_id, TipSeen.tip], _UNSEEN.where(_SOLO_TABLE.exists())
)


async def seen(session: AsyncSession, user_id: int) -> set[str]:
    return set(await session.scalars(_SEEN, {"user": user_id}))


def shown(user_id: int, tip: str) -> Write:
    return Write(_INSERT, {"user": user_id, "name": tip})


def shown_at_solo_table(user_id: int, tip: str) -> Write:
    """Stores nothing if the user has no solo table, as they may have just deleted their data."""
    return Write(_INSERT_IF_SEATED, {"user": user_id, "name": tip})
