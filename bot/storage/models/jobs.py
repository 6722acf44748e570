"""The progress of long jobs, so that they resume after a restart."""

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import Base, DiscordId
from bot.storage.models.league import Guild


class Recount(Base):
    """A recount in progress, of one kind of a server's figures."""

    __tablename__ = "recounts"

    guild_id: Mapped[Guild] = mapped_column(primary_key=True)
    figures: Mapped[str] = mapped_column(primary_key=True)
    first_season: Mapped[int]
    last_number: Mapped[int | None]
    """The number of the last match counted. None until the old figures have all been deleted."""


class Erasure(Base):
    """A deletion of a user's data in progress: first match by match, then server by server."""

    __tablename__ = "erasures"

    user_id: Mapped[DiscordId] = mapped_column(primary_key=True)
    last_match_id: Mapped[int] = mapped_column(BigInteger)
    last_guild_id: Mapped[int] = mapped_column(BigInteger)
