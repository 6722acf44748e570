"""Tournaments, running and past, and who entered them."""

from datetime import datetime

from sqlalchemy import BigInteger, Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import Base, DiscordId
from bot.storage.models.league import Guild, OffByDefault


class StoredTournament(Base):
    __tablename__ = "tournaments"

    id: Mapped[DiscordId] = mapped_column(primary_key=True)
    guild_id: Mapped[Guild] = mapped_column(index=True)
    channel_id: Mapped[DiscordId]
    was_public: Mapped[bool]
    game: Mapped[str]
    name: Mapped[str]
    """It is the organiser's text, and is deleted with their data."""
    organiser_id: Mapped[DiscordId] = mapped_column(index=True)
    created_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    snapshot: Mapped[bytes]
    """Its terms, stages and results. It knows the entrants by their numbers alone."""
    message_id: Mapped[int | None] = mapped_column(BigInteger)
    message_slot: Mapped[int | None]
    """Which stage that message was posted for."""
    is_announced: Mapped[OffByDefault]
    """Whether its end has been posted."""


class StoredEntrant(Base):
    __tablename__ = "entrants"

    tournament_id: Mapped[int] = mapped_column(
        BigInteger, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[DiscordId] = mapped_column(index=True)
    entry: Mapped[str]
    score: Mapped[float] = mapped_column(Double)
    points: Mapped[int]
    trophy: Mapped[int | None]
    """Their place on the podium. These three follow from the snapshot, and are here to query."""
