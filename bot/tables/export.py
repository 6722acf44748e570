"""What `/privacy export` takes from a solo table's snapshot."""

from typing import Any

import msgspec

from bot.tables import snapshot


def own_part(stored: bytes, user_id: int) -> dict[str, Any]:
    """The user's name and the birthdays that they play with, if the snapshot can be read.

    The rest of the snapshot stays secret, because its seed and hands would give the match away.
    """
    try:
        table = snapshot.load(stored)
    except snapshot.Unreadable:
        return {"name": None, "birthdays": []}
    seat = table.seat_of(user_id)
    has_birthdays = table.rules.birthdays_needed and table.state
    birthdays = table.rules.view(table.state, seat).birthdays if has_birthdays else ()
    return {"name": table.seats[seat].name, "birthdays": msgspec.to_builtins(birthdays)}
