"""The Discord application that the database belongs to."""

from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models.base import Base, DiscordId


class Application(Base):
    __tablename__ = "application"

    slot: Mapped[int] = mapped_column(primary_key=True, autoincrement=False, default=1)
    """Always 1, so that two applications that start together cannot both be stored."""
    id: Mapped[DiscordId]
