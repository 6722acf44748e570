"""Tables that are open now, and the tips that each player has seen."""

from datetime import datetime

from sqlalchemy import BigInteger, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import Base, DiscordId


class OpenTable(Base):
    """A lobby or a match in progress.

    The row, which holds the seed and the hands, is deleted once the table's ending has been shown.
    """

    __tablename__ = "open_tables"

    id: Mapped[DiscordId] = mapped_column(primary_key=True)
    guild_id: Mapped[DiscordId]
    channel_id: Mapped[DiscordId] = mapped_column(unique=True)
    message_id: Mapped[int | None] = mapped_column(BigInteger)
    message_chapter: Mapped[int | None]
    """The round or result that the message shows, so that a restart does not draw over a result."""
    ping_id: Mapped[int | None] = mapped_column(BigInteger)
    ping_told: Mapped[int | None]
    """Identifies the turn that the ping was for, so that a restart does not repeat the ping."""
    snapshot: Mapped[bytes]
    revision: Mapped[int] = mapped_column(server_default="0")
    """How many times the snapshot has been replaced."""


class SoloTable(Base):
    """An unfinished match of one person against computers. No process owns it.

    The row, which holds the seed and the hands, is deleted in the transaction that ends the match.
    """

    __tablename__ = "solo_tables"
    __table_args__ = (UniqueConstraint("user_id", "game", "slot"),)

    id: Mapped[DiscordId] = mapped_column(primary_key=True)
    user_id: Mapped[DiscordId]
    game: Mapped[str]
    slot: Mapped[str]
    """A person has one table of each game in each slot. See `Policy.solo_slot`."""
    snapshot: Mapped[bytes]
    hand: Mapped[bytes]
    """What the hand shows beyond the table, such as the cards that the player has tapped."""
    revision: Mapped[int]
    """How many times the row has been changed."""
    expires_at: Mapped[datetime] = mapped_column(index=True)


class TipSeen(Base):
    __tablename__ = "tips_seen"

    user_id: Mapped[DiscordId] = mapped_column(primary_key=True)
    tip: Mapped[str] = mapped_column(primary_key=True)
