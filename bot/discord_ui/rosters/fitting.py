"""Shortening names no more than it takes to keep a screen small enough for Discord."""

from collections.abc import Callable

import msgspec

from bot.discord_ui.kit.screen import MOST_BYTES, MOST_CHARACTERS, Screen
from bot.rosters.limits import NAME_LENGTH

SHORTEST = 3

_NAME_LENGTHS = (NAME_LENGTH, 60, 40, 30, 20, 14, 10, 7, SHORTEST)


def fitted(draw: Callable[[int], Screen]) -> Screen:
    """Call `draw` with ever shorter limits on a name's length, until its screen fits."""
    for longest in _NAME_LENGTHS:
        shown = draw(longest)
        size = len(msgspec.json.encode(shown.to_discord()["view"].to_components()))
        text = "".join(block for block in shown.blocks if isinstance(block, str))
        if size < MOST_BYTES and len(text.encode("utf-16-le")) // 2 <= MOST_CHARACTERS:
            break
    return shown
