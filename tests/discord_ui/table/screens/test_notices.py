"""What a player is told, and offered, before leaving or stopping."""

from dataclasses import replace

import pytest

from bot.discord_ui.table.screens import notices
from bot.discord_ui.table.screens.more import more
from bot.discord_ui.table.screens.players import context_for
from bot.locales import language
from bot.tables.kinds import Kind
from bot.tables.table import Attendance, Closing, Status
from bot.tables.view import view
from tests.discord_ui.table.screens.scenes import (
    NOW,
    NamedArt,
    enabled,
    hand_screen,
    table_at,
    words,
)
from tests.support.tables import quiet_toyon

ENGLISH = language("en")


@pytest.mark.parametrize(
    "ended", [{"status": Status.STOPPING}, {"status": Status.CLOSED, "closing": Closing.STOPPED}]
)
def test_the_confirmation_of_an_ending_shows_the_places_as_they_would_stand(ended):
    table = replace(table_at(quiet_toyon()), points=((2, 9, 5),), **ended)
    shown = notices.confirm_ending(view(table.with_seat(1, missed_turns=1)), "id", ENGLISH)
    assert "🥇 Chika · 5 pts\n🥈 Aoi · 2 pts\n🥉 Ben · 9 pts" in words(shown)


@pytest.mark.parametrize("kind", [Kind.ORDINARY, Kind.TOURNAMENT])
def test_leaving_a_tournaments_table_says_beforehand_that_it_scores_nothing(kind):
    table = table_at(quiet_toyon())
    seen = view(replace(table, terms=replace(table.terms, kind=kind)))
    warning = words(notices.confirm_walking_out(seen, "id", ENGLISH))
    assert ("you score nothing" in warning) == (kind is Kind.TOURNAMENT)


@pytest.mark.parametrize("votes", [(), (3,)])
def test_someone_who_walked_out_and_is_back_is_offered_no_vote(votes):
    table = table_at(quiet_toyon()).with_seat(0, attendance=Attendance.RETURNED)
    table = replace(table, stop_votes=votes)
    for user in (1, 2):
        seen = view(table, user)
        offered = enabled(more(seen, context_for(seen, ENGLISH, NamedArt(), NOW)))
        assert any("to stop" in label for label in offered) == (user == 2)
    assert "To agree" not in words(hand_screen(table))
