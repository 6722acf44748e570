"""Themes: lists of birthdays that the members of a server share."""

from sqlalchemy import BigInteger, ForeignKey, SmallInteger, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import SERIAL, Base, DiscordId
from bot.storage.models.league import Guild


class StoredTheme(Base):
    __tablename__ = "themes"
    # Matches, settings and buttons may name a theme that has been deleted, so no id is reused.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    guild_id: Mapped[Guild] = mapped_column(index=True)
    author_id: Mapped[DiscordId] = mapped_column(index=True)
    name: Mapped[str]
    size: Mapped[int]
    """The number of entries, stored so that lobbies do not have to count them."""
    revision: Mapped[int] = mapped_column(server_default="0")
    """Goes up when the dates change, so that a lobby can tell its players."""


class ThemeEntry(Base):
    __tablename__ = "theme_entries"
    __table_args__ = (
        UniqueConstraint("theme_id", "name", "month", "day"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    theme_id: Mapped[int] = mapped_column(BigInteger, ForeignKey("themes.id", ondelete="CASCADE"))
    name: Mapped[str]
    search_key: Mapped[str] = mapped_column(server_default=text("''"))
    """The name's `search_key`. A change to that function needs a migration that refills this."""
    month: Mapped[int] = mapped_column(SmallInteger)
    day: Mapped[int] = mapped_column(SmallInteger)
