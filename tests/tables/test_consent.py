"""Start waits for players who joined a lobby on other terms."""

import pytest

from bot.discord_ui.table.screens.changed_terms import offer_code, read_offer
from bot.league.themes import FIGURES, Theme
from bot.tables import clocks, consent, lobby, snapshot
from bot.tables.table import Closing
from tests.support.timeline import AOI, BEN, CHIKA, HOUR, MINUTE, Timeline, refused

HEROES = Theme(7, "Heroes", 20, CHIKA)
WAITS = "not everyone has accepted"


async def a_lobby(humans=2, **details):
    timeline = Timeline.in_a_lobby(humans, **details)
    await timeline.do(lobby.offer_themes, [FIGURES, HEROES])
    return timeline


def starts(timeline, user_id=AOI):
    """The table that Start would deal, which keeps nobody's older terms."""
    table = lobby.fill(timeline.table, user_id, timeline.now)
    return not any(seat.agreed_to for seat in table.seats)


@pytest.mark.parametrize(
    ("change", "value", "shown"),
    [
        (lobby.set_rated, False, "Stakes: rated → **casual**"),
        (lobby.set_length, 5, "Length: First to 15 → **First to 5**"),
        (lobby.set_house_rules, {"hand": 7}, "Cards dealt: 5 → **7**"),
        (lobby.set_house_rules, {"jokers": 0}, "No jokers: off → **on**"),
        (lobby.set_theme, HEROES.id, "Everyone's own list → **Heroes (20)**"),
    ],
)
async def test_a_change_is_shown_and_holds_start_until_it_is_accepted(change, value, shown):
    timeline = await a_lobby()
    older = timeline.table
    await timeline.do(change, AOI, value)
    assert shown in timeline.shown()
    newer = timeline.table
    assert snapshot.load(snapshot.dump(timeline.table)) == timeline.table
    for offer in (older.offer, newer.offer):
        assert read_offer(offer_code("toyon", offer), newer.terms) == offer
    await timeline.do(lobby.join, BEN, "Ben", older.offer)
    with refused(WAITS):
        starts(timeline)
    await timeline.do(lobby.join, BEN, "Ben", newer.offer)
    assert starts(timeline)
    assert "→" not in timeline.shown()


@pytest.mark.parametrize(("clock", "wait"), [("fast", 2 * MINUTE), ("slow", 12 * HOUR)])
async def test_the_wait_runs_from_the_last_change(clock, wait):
    timeline = await a_lobby(clock=clock)
    for length in (5, 10):
        await timeline.do(lobby.set_length, AOI, length)
        await timeline.wait(wait - 1)
        with refused(timeline.countdown(1)):
            starts(timeline)
    await timeline.wait(1)
    assert starts(timeline)


async def test_no_wait_is_needed_after_changing_back_or_once_the_guest_has_left():
    timeline = await a_lobby()
    for length in (5, 10, 15):
        await timeline.do(lobby.set_length, AOI, length)
    assert starts(timeline)
    await timeline.do(lobby.set_length, AOI, 5)
    await timeline.leave(BEN)
    assert starts(timeline)


async def test_adding_or_removing_a_computer_is_a_change_but_taking_its_seat_is_not():
    timeline = await a_lobby()
    for _ in range(4):
        await timeline.do(lobby.add_computer, AOI)
    assert "Computers: 0 → **4**\nYet to accept: **Ben**\n" in timeline.shown()
    await timeline.do(consent.accept, BEN, timeline.table.offer)
    await timeline.do(lobby.join, CHIKA, "Chika", timeline.table.offer)
    assert (timeline.table.offer.computers, starts(timeline)) == (3, True)
    await timeline.do(lobby.remove_computer, AOI)
    assert consent.awaited(timeline.table) == [BEN, CHIKA]


@pytest.mark.parametrize("change", [lobby.add_computer, lobby.remove_computer])
async def test_a_guest_cannot_hold_up_start_by_changing_the_computers(change):
    timeline = await a_lobby()
    with refused("Only the host"):
        await timeline.do(change, BEN)


async def test_a_host_cannot_change_the_terms_and_leave_an_accomplice_to_start():
    timeline = await a_lobby(3)
    await timeline.do(lobby.set_length, AOI, 5)
    await timeline.leave(AOI)
    await timeline.do(consent.before_start, BEN, timeline.table.offer)
    assert consent.awaited(timeline.table) == [CHIKA]
    with refused(WAITS):
        starts(timeline, BEN)


async def test_a_join_on_older_terms_gets_the_whole_wait_and_one_on_the_new_gets_none():
    timeline = await a_lobby(1)
    older = timeline.table.offer
    await timeline.do(lobby.set_length, AOI, 5)
    await timeline.wait(10 * MINUTE)
    await timeline.do(lobby.join, CHIKA, "Chika", timeline.table.offer)
    assert starts(timeline)
    await timeline.do(lobby.join, BEN, "Ben", older)
    with refused(timeline.countdown(2 * MINUTE)):
        starts(timeline)


async def test_the_wait_does_not_count_while_the_lobby_fails_to_show_the_change():
    timeline = await a_lobby()
    older = timeline.table.offer
    await timeline.do(lobby.set_length, AOI, 5)
    await timeline.wait(5 * MINUTE)
    await timeline.do(consent.before_start, AOI, older)
    with refused(WAITS):
        starts(timeline)


@pytest.mark.parametrize(
    ("themes", "shown"),
    [
        ([FIGURES], "a theme that was deleted → **Everyone's own list**"),
        ([FIGURES, Theme(7, "Heroes", 15, CHIKA)], "Heroes (20) → **Heroes (15)**"),
        ([FIGURES, Theme(7, "Heroes", 20, CHIKA, revision=1)], "birthdays have changed"),
    ],
)
async def test_the_host_too_is_told_when_the_theme_is_deleted_or_edited(themes, shown):
    timeline = await a_lobby(1)
    await timeline.do(lobby.set_theme, AOI, HEROES.id)
    await timeline.do(lobby.offer_themes, themes)
    assert shown in timeline.shown()
    assert consent.awaited(timeline.table) == [AOI]


@pytest.mark.parametrize("clock", ["normal", "slow"])
async def test_time_that_the_bot_was_down_leaves_time_to_read(clock):
    timeline = await a_lobby(clock=clock)
    await timeline.do(lobby.set_length, AOI, 5)
    timeline.now = timeline.table.accept_by
    timeline.table = clocks.after_restart(timeline.table, timeline.now)
    with refused(timeline.countdown(2 * MINUTE)):
        starts(timeline)


async def test_a_late_change_leaves_time_to_start_but_cannot_keep_a_lobby_open():
    timeline = await a_lobby(clock="slow")
    await timeline.wait(47 * HOUR)
    await timeline.do(lobby.set_length, AOI, 5)
    await timeline.wait(12 * HOUR)
    assert (timeline.table.closing, starts(timeline)) == (None, True)
    for length in (10, 5):
        await timeline.do(lobby.set_length, AOI, length)
        await timeline.wait(7 * HOUR)
    assert timeline.table.closing is Closing.IDLE
