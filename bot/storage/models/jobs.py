"""Long jobs that are under way, and how far each has come, so that a restart carries on."""

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import Base, DiscordId
from bot.storage.models.league import Guild


class Recount(Base):
    """One kind of a server's figures, being worked out again from its matches."""

    __tablename__ = "recounts"

    guild_id: Mapped[Guild] = mapped_column(primary_key=True)
    figures: Mapped[str] = mapped_column(primary_key=True)
    first_season: Mapped[int]
    last_number: Mapped[int | None]
    """That of the last match counted. None until the old figures have all been deleted."""


class Erasure(Base):
    """A user's data, being deleted: first match by match, then server by server."""

    __tablename__ = "erasures"

    user_id: Mapped[DiscordId] = mapped_column(primary_key=True)
    last_match_id: Mapped[int] = mapped_column(BigInteger)
    last_guild_id: Mapped[int] = mapped_column(BigInteger)
