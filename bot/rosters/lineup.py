"""The 15 birthdays that a player brings to a match."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncSession

from bot.rosters import lists
from bot.rosters.limits import IN_PLAY
from bot.rosters.stand_ins import STAND_INS
from bot.rules.contract import Birthday
from bot.rules.shuffle import shuffled


async def lineup(session: AsyncSession, user_id: int | None, seed: str) -> tuple[Birthday, ...]:
    """The user's entries in play, then stand-ins on other dates. A computer has no user.

    The seed and the user decide the stand-ins, so a lobby can show those that its match will
    use. Computers at one table need a seed each.
    """
    entries = [] if user_id is None else await lists.entries(session, user_id, limit=IN_PLAY)
    return filled([entry.birthday for entry in entries], seed, user_id)


def filled(own: Sequence[Birthday], seed: str, user_id: int | None = None) -> tuple[Birthday, ...]:
    taken = {(birthday.month, birthday.day) for birthday in own}
    figures = shuffled(STAND_INS, seed, f"stand-ins/{user_id}")
    stand_ins = [figure for figure in figures if (figure.month, figure.day) not in taken]
    return (*own, *stand_ins)[:IN_PLAY]
