"""The record of what moderators have done."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.members import note_names
from bot.league.servers import lock_server
from bot.storage.models.moderation import LogEntry


class Action(StrEnum):
    VOID = "void"
    UNVOID = "unvoid"
    EXCLUDE = "exclude"
    RESTORE = "restore"
    HIDE_NAMES = "hide_names"
    SHOW_NAMES = "show_names"
    KICK = "kick"
    UNKICK = "unkick"
    STOP = "stop"
    END_SEASON = "end_season"
    RENAME_SEASON = "rename_season"
    CHANGE_SETTING = "change_setting"
    EDIT_THEME = "edit_theme"
    DELETE_THEME = "delete_theme"
    DELETE_THEMES = "delete_themes"
    CANCEL_TOURNAMENT = "cancel_tournament"
    REMOVE_ENTRANT = "remove_entrant"
    READMIT_ENTRANT = "readmit_entrant"


class Request(NamedTuple):
    """A moderator's command or click: its id, its server, who made it, and when."""

    id: int
    guild_id: int
    user_id: int
    name: str
    at: datetime


async def record(
    session: AsyncSession,
    request: Request,
    action: Action,
    *,
    user_id: int | None = None,
    name: str | None = None,
    detail: object = None,
) -> None:
    """Add an entry to the log. `user_id` and `name` identify the member whom it concerns."""
    await lock_server(session, request.guild_id)
    names = {user_id: name} if user_id and name else {}
    await note_names(session, request.guild_id, names | {request.user_id: request.name})
    entry = LogEntry(id=request.id, guild_id=request.guild_id, made_at=request.at, action=action)
    entry.moderator_id, entry.user_id = request.user_id, user_id
    entry.detail = None if detail is None else str(detail)
    session.add(entry)


async def entries(session: AsyncSession, guild_id: int, skip: int, take: int) -> Sequence[LogEntry]:
    """One page of the server's log, the latest entry first."""
    query = select(LogEntry).filter_by(guild_id=guild_id).order_by(LogEntry.id.desc())
    return (await session.scalars(query.offset(skip).limit(take))).all()
