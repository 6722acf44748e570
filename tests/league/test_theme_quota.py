"""Who has room for one more theme."""

import pytest

from bot.league.themes import FIGURES, Theme, check_room
from bot.rosters.faults import Reason, Refused


@pytest.mark.parametrize(
    ("is_manager", "own", "others", "expected"),
    [
        (False, 4, 35, None),
        (False, 5, 0, Reason.THEME_QUOTA_USED),
        (False, 0, 40, Reason.THEMES_LEFT_FOR_MANAGERS),
        (True, 9, 40, None),
        (True, 49, 0, None),
        (True, 10, 40, Reason.TOO_MANY_THEMES),
        (True, 4, 50, None),
        (True, 5, 50, Reason.TOO_MANY_THEMES),
    ],
)
def test_members_leave_room_for_managers(is_manager, own, others, expected):
    themes = [FIGURES, *[Theme(1, "own", 15, 1)] * own, *[Theme(2, "other", 15, 2)] * others]
    reason = None
    try:
        check_room(themes, 1, is_manager=is_manager)
    except Refused as refusal:
        reason = refusal.reason
    assert reason is expected
