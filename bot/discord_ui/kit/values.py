"""Reading the numbers and choices that a click carries. Anyone can forge them."""

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated

_FURTHEST = 1_000_000


def a_count(part: str) -> int:
    """Read a page or season number from a `custom_id`. A forged one could overflow a query."""
    if not 0 <= int(part) <= _FURTHEST:
        raise ValueError(part)
    return int(part)


def chosen(reply: Reply) -> str:
    """The one value picked in a menu."""
    if len(reply.values) != 1:
        raise Outdated
    return reply.values[0]


def chosen_number(reply: Reply) -> int:
    chosen(reply)
    return chosen_numbers(reply)[0]


def chosen_numbers(reply: Reply) -> list[int]:
    values = reply.values
    if not all(one.isascii() and one.isdigit() and int(one).bit_length() < 64 for one in values):
        raise Outdated
    return [int(value) for value in values]
