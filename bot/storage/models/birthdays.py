"""Users' birthday lists, imports that await confirmation, and data for the lists' buttons."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, SmallInteger, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import SERIAL, Base, DiscordId


class ListedBirthday(Base):
    """One entry of a user's list, which is the same in every server. There is no year."""

    __tablename__ = "birthdays"
    __table_args__ = (
        UniqueConstraint("user_id", "name", "month", "day"),
        # Buttons name entries by id, so SQLite must not hand out a removed entry's id again.
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    user_id: Mapped[DiscordId]
    name: Mapped[str]
    month: Mapped[int] = mapped_column(SmallInteger)
    day: Mapped[int] = mapped_column(SmallInteger)
    chosen: Mapped[bool]
    """Whether the owner picked this entry for play. The oldest unpicked entries fill any gap."""


class ImportPreview(Base):
    """The entries read from a file or a paste, without years, kept until imported or expired."""

    __tablename__ = "import_previews"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    user_id: Mapped[DiscordId] = mapped_column(index=True)
    expires_at: Mapped[datetime] = mapped_column(index=True)
    draft: Mapped[bytes]
    theme: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """The theme to import into, or None for the user's own list."""


class ButtonData(Base):
    """Names and dates that a button such as Undo needs, and that do not fit in its `custom_id`."""

    __tablename__ = "button_data"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    user_id: Mapped[DiscordId] = mapped_column(index=True)
    """The user who wrote the names. For entries removed from a theme, the theme's author."""
    kind: Mapped[str]
    theme_id: Mapped[int | None] = mapped_column(
        BigInteger, ForeignKey("themes.id", ondelete="CASCADE"), index=True
    )
    expires_at: Mapped[datetime | None] = mapped_column(index=True)
    data: Mapped[dict[str, Any]] = mapped_column(JSON)
