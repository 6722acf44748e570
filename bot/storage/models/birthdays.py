"""Birthday lists, the imports that are waiting to be added to them, and their buttons' data."""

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
    """Whether the owner put it in play. The oldest other entries fill the places that are left."""


class ImportPreview(Base):
    """What a file or a paste held, without its years, until its owner imports it or it expires."""

    __tablename__ = "import_previews"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    user_id: Mapped[DiscordId] = mapped_column(index=True)
    expires_at: Mapped[datetime] = mapped_column(index=True)
    draft: Mapped[bytes]
    theme: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """The theme that it is for, unless it is for the owner's list."""


class ButtonData(Base):
    """Names and dates that a button such as Undo needs, and that do not fit in its `custom_id`."""

    __tablename__ = "button_data"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    user_id: Mapped[DiscordId] = mapped_column(index=True)
    """Whose text it is. For entries removed from a theme, that is the theme's author."""
    kind: Mapped[str]
    theme_id: Mapped[int | None] = mapped_column(
        BigInteger, ForeignKey("themes.id", ondelete="CASCADE"), index=True
    )
    expires_at: Mapped[datetime] = mapped_column(index=True)
    data: Mapped[dict[str, Any]] = mapped_column(JSON)
