"""What a server's moderators have done."""

from datetime import datetime

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import Base, DiscordId
from bot.storage.models.league import Guild


class Exclusion(Base):
    """The seasons for which a member is off the leaderboards.

    An exclusion is kept after it ends, because a rebuild of past seasons needs it.
    """

    __tablename__ = "exclusions"

    user_id: Mapped[DiscordId] = mapped_column(primary_key=True)
    guild_id: Mapped[Guild] = mapped_column(primary_key=True, index=True)
    first_season: Mapped[int] = mapped_column(primary_key=True)
    last_season: Mapped[int | None]
    """None while the exclusion is in force."""


class LogEntry(Base):
    __tablename__ = "mod_log"

    id: Mapped[DiscordId] = mapped_column(primary_key=True)
    """The id of the moderator's interaction."""
    guild_id: Mapped[Guild] = mapped_column(index=True)
    made_at: Mapped[datetime]
    moderator_id: Mapped[DiscordId] = mapped_column(index=True)
    action: Mapped[str]
    user_id: Mapped[int | None] = mapped_column(BigInteger, index=True)
    """The member whom the action concerned, if any."""
    detail: Mapped[str | None]
