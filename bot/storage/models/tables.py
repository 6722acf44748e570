"""Tables that are open now, and the tips that each player has seen."""

from sqlalchemy import BigInteger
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


class TipSeen(Base):
    __tablename__ = "tips_seen"

    user_id: Mapped[DiscordId] = mapped_column(primary_key=True)
    tip: Mapped[str] = mapped_column(primary_key=True)
