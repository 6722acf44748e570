"""What a player can repeat for ever without making a move."""

from contextlib import suppress
from functools import partial

from bot.rules.contract import Refusal
from bot.tables import lobby, presence, stopping

IN_A_MATCH = (
    presence.leave,
    presence.come_back,
    partial(stopping.vote, moderator=False),
    stopping.withdraw,
)
IN_A_LOBBY = (
    lobby.add_computer,
    lobby.remove_computer,
    lobby.leave,
    partial(lobby.join, name="Ben"),
    partial(lobby.set_rated, rated=False),
    partial(lobby.set_length, length=5),
    stopping.withdraw,
)
STEPS = 12


async def pester(chance, actions, seconds, *, act, wait, until):
    """Act at random over so many seconds. Give the step at which the table got on, or None."""
    for step in range(1, STEPS + 1):
        for action in chance.choices(actions, k=chance.randint(1, 3)):
            with suppress(Refusal):
                await act(action)
        await wait(seconds / STEPS + 0.001)
        if until():
            return step
    return None
