"""Tournaments, running and past, and who entered them."""

from datetime import datetime
from typing import Annotated, Any

from sqlalchemy import JSON, BigInteger, Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import Base, DiscordId
from bot.storage.models.league import Guild, OffByDefault

TournamentKey = Annotated[
    int,
    mapped_column(BigInteger, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
]


class StoredTournament(Base):
    __tablename__ = "tournaments"

    id: Mapped[DiscordId] = mapped_column(primary_key=True)
    guild_id: Mapped[Guild] = mapped_column(index=True)
    channel_id: Mapped[DiscordId]
    was_public: Mapped[bool]
    game: Mapped[str]
    name: Mapped[str]
    """The organiser wrote the name, so it is deleted with the organiser's data."""
    organiser_id: Mapped[DiscordId] = mapped_column(index=True)
    created_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    snapshot: Mapped[bytes]
    """The terms, stages and results. Entrants appear in the snapshot only by their numbers."""
    message_id: Mapped[int | None] = mapped_column(BigInteger)
    message_slot: Mapped[int | None]
    """The stage that the message was posted for."""
    is_announced: Mapped[OffByDefault]
    """Whether the tournament's ending has been posted."""


class StoredEntrant(Base):
    __tablename__ = "entrants"

    tournament_id: Mapped[TournamentKey]
    number: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[DiscordId] = mapped_column(index=True)
    entry: Mapped[str]
    score: Mapped[float] = mapped_column(Double)
    points: Mapped[int]
    trophy: Mapped[int | None]
    """The place on the podium. Score, points and trophy are derived from the snapshot, and stored
    here for queries.
    """


class BarredUser(Base):
    """A user who deleted their data after taking part in a tournament that is still running.

    The row has no entrant number, so that it cannot be linked to the user's results.
    """

    __tablename__ = "barred_users"

    tournament_id: Mapped[TournamentKey]
    user_id: Mapped[DiscordId] = mapped_column(primary_key=True, index=True)


class KeptTheme(Base):
    """A running tournament's copy of the theme that it started with."""

    __tablename__ = "kept_themes"

    tournament_id: Mapped[TournamentKey]
    theme_id: Mapped[int] = mapped_column(BigInteger)
    author_id: Mapped[int | None] = mapped_column(BigInteger, index=True)
    """None once the author has deleted their data, which also empties every name here."""
    name: Mapped[str]
    birthdays: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
