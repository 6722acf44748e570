"""A user's stored list. Every function works inside the caller's transaction."""

import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import IN_PLAY, LIST_SIZE
from bot.rosters.names import distinct, duplicate_key
from bot.rules.contract import Birthday
from bot.storage.models.birthdays import ImportPreview
from bot.storage.models.birthdays import ListedBirthday as Listed


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    name: str
    month: int
    day: int
    in_play: bool

    @property
    def birthday(self) -> Birthday:
        return Birthday(self.name, self.month, self.day)


async def entries(session: AsyncSession, user_id: int, limit: int | None = None) -> list[Entry]:
    """The list, starting with the entries in play."""
    found = await session.execute(
        select(Listed.id, Listed.name, Listed.month, Listed.day)
        .where(Listed.user_id == user_id)
        .order_by(Listed.chosen.desc(), Listed.id)
        .limit(limit)
    )
    return [
        Entry(entry_id, name, month, day, in_play=place < IN_PLAY)
        for place, (entry_id, name, month, day) in enumerate(found)
    ]


def newly_in_play(before: Sequence[Entry], after: Sequence[Entry]) -> list[Entry]:
    were = {entry.id for entry in before[:IN_PLAY]}
    return [entry for entry in after[:IN_PLAY] if entry.id not in were]


def unlisted(
    birthdays: Iterable[Birthday], listed: Sequence[Entry], *, exactly: bool = False
) -> list[Birthday]:
    """The birthdays that duplicate neither an entry nor each other.

    A list from version 1.1.0 may hold both "Miku" and "miku" with one date. Undo must bring either
    back, so it compares `exactly`, without ignoring case and width.
    """
    if exactly:
        exact = {entry.birthday for entry in listed}
        return [birthday for birthday in birthdays if birthday not in exact]
    known = {duplicate_key(entry.birthday) for entry in listed}
    return [birthday for birthday in distinct(birthdays) if duplicate_key(birthday) not in known]


def makes_duplicate(old: Entry, new: Birthday, listed: Sequence[Entry]) -> bool:
    """Whether an edit would make a duplicate. An entry that already is one may still be saved."""
    others = [entry for entry in listed if entry.id != old.id]
    return not unlisted([new], others, exactly=duplicate_key(new) == duplicate_key(old.birthday))


def entry_for(birthday: Birthday, listed: Sequence[Entry]) -> Entry:
    """The entry that is this birthday, or that it duplicates."""
    key = duplicate_key(birthday)
    alike = (entry for entry in listed if duplicate_key(entry.birthday) == key)
    return max(alike, key=lambda entry: entry.name == birthday.name)


async def add(
    session: AsyncSession, user_id: int, birthdays: Iterable[Birthday], *, exactly: bool = False
) -> int:
    """Add the birthdays that the list lacks, and count them. Refuse all if they do not fit."""
    listed = await entries(session, user_id)
    new = unlisted(birthdays, listed, exactly=exactly)
    if len(listed) + len(new) > LIST_SIZE:
        raise Refused(Reason.LIST_FULL)
    if new:
        rows = [{"name": one.name, "month": one.month, "day": one.day} for one in new]
        await session.execute(insert(Listed).values(user_id=user_id, chosen=False), rows)
    return len(new)


async def edit(session: AsyncSession, user_id: int, entry_id: int, birthday: Birthday) -> None:
    listed = await entries(session, user_id)
    old = next((entry for entry in listed if entry.id == entry_id), None)
    if old is None:
        raise Refused(Reason.NOT_LISTED)
    if makes_duplicate(old, birthday, listed):
        raise Refused(Reason.ALREADY_LISTED)
    await session.execute(
        update(Listed)
        .where(Listed.id == entry_id)
        .values(name=birthday.name, month=birthday.month, day=birthday.day)
    )


async def remove(session: AsyncSession, user_id: int, ids: Collection[int]) -> list[Entry]:
    """Gives the entries that were removed."""
    removed = [entry for entry in await entries(session, user_id) if entry.id in ids]
    if not removed:
        raise Refused(Reason.NOT_LISTED)
    await session.execute(delete(Listed).where(Listed.id.in_([entry.id for entry in removed])))
    return removed


async def swap(session: AsyncSession, user_id: int, coming: set[int], going: set[int]) -> None:
    """Put some reserves in play, in place of as many entries that are in play now."""
    listed = await entries(session, user_id)
    playing = {entry.id for entry in listed if entry.in_play}
    reserves = {entry.id for entry in listed} - playing
    if not (coming <= reserves and going <= playing and len(coming) == len(going)):
        raise Refused(Reason.LIST_CHANGED)
    await choose(session, user_id, playing - going | coming)


async def put_back(
    session: AsyncSession, user_id: int, removed: Mapping[Birthday, int | None]
) -> None:
    """Add removed birthdays again. Each maps to the id of the reserve that replaced it in play.

    That reserve goes back out of play.
    """
    if not await add(session, user_id, removed, exactly=True):
        return
    listed = await entries(session, user_id)
    restored = {entry.id for entry in listed if entry.birthday in removed}
    playing = {entry.id for entry in listed if entry.in_play}
    for entry in listed:
        if not entry.in_play and (successor := removed.get(entry.birthday)):
            # A successor that was removed and put back has a new id, which is the highest.
            playing ^= {entry.id, successor if successor in playing else max(playing - restored)}
    await choose(session, user_id, playing)


async def pick_at_random(session: AsyncSession, user_id: int) -> None:
    ids = [entry.id for entry in await entries(session, user_id)]
    await choose(session, user_id, random.sample(ids, min(IN_PLAY, len(ids))))


async def clear(session: AsyncSession, user_id: int) -> None:
    """Erase the list, and any import that is waiting to be added to it."""
    await session.execute(delete(Listed).where(Listed.user_id == user_id))
    await session.execute(delete(ImportPreview).where(ImportPreview.user_id == user_id))


async def choose(session: AsyncSession, user_id: int, ids: Collection[int]) -> None:
    chosen = Listed.id.in_(ids)
    await session.execute(
        update(Listed)
        .where(Listed.user_id == user_id, Listed.chosen | chosen)
        .values(chosen=chosen)
    )
