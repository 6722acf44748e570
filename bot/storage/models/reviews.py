"""What the coach keeps for each player of a match."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import Base, DiscordId
from bot.storage.models.league import MatchId


class StoredReview(Base):
    """Where a game has birthdays, the row is there from the match's end until it expires."""

    __tablename__ = "reviews"

    user_id: Mapped[DiscordId] = mapped_column(primary_key=True)
    match_id: Mapped[MatchId] = mapped_column(primary_key=True, index=True)
    birthdays: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    """The player's own at that table, without which their decisions cannot be judged or shown."""
    expires_at: Mapped[datetime | None] = mapped_column(index=True)
    findings: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """None until the player asks for the review."""
