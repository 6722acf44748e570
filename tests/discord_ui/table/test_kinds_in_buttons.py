"""A button that opens a table carries the table's kind."""

import pytest

from bot.discord_ui.games.wanted import KIND_CODES, Wanted
from bot.discord_ui.kit.router import Outdated
from bot.tables.kinds import POLICIES, Kind
from bot.tables.terms import Terms


@pytest.mark.parametrize("kind", KIND_CODES)
def test_a_kind_survives_a_button_and_a_rematch(kind):
    wanted = Wanted.again(Terms("toyon", {"target": 15}, kind=kind), 2, None)
    assert Wanted.read(*wanted.parts).terms.kind is kind


def test_no_button_may_open_a_table_that_has_no_host():
    assert all(POLICIES[kind].has_host for kind in KIND_CODES)


@pytest.mark.parametrize("code", [-1, max(KIND_CODES.values()) + 1, "tournament"])
def test_any_other_kind_is_refused(code):
    with pytest.raises(Outdated):
        Wanted.read("toyon", f"target=15,now={code}", "easy", "normal", 2)


@pytest.mark.parametrize(
    ("written", "kind"), [("target=15", Kind.ORDINARY), ("target=15,casual=1,now=1", Kind.PRACTICE)]
)
def test_a_button_that_release_1_1_posted_opens_the_same_kind(written, kind):
    assert Wanted.read("toyon", written, "easy", "normal", 2).terms.kind is kind
