"""A hand's redraw comes first if its player can act on the change."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.discord_ui.table.publisher.hand_timing import is_urgent
from bot.league.ledger import Mover
from bot.tables import play
from bot.tables.table import Status
from bot.tables.view import view
from tests.rules.toyon import notation as toyon
from tests.support.tables import quiet_toyon, sit, table_in

AOI, BEN, CHIKA = 1, 2, 3


def first_move(table):
    """Aoi plays the three of hearts."""
    actions = table.rules.legal(table.state, 0).actions
    return play.act(table, 0, actions[0], Mover.PLAYER).table


def must_see_at_once(before, after):
    return [user for user in after.humans if is_urgent(view(after, user), view(before, user))]


def test_a_move_is_urgent_for_the_mover_and_the_next_player_only():
    table = table_in(quiet_toyon(), [AOI, BEN, CHIKA])
    assert must_see_at_once(table, first_move(table)) == [AOI, BEN]


def test_a_player_who_can_declare_sees_every_move_at_once():
    dates = {0: "9/13", 1: "9/13", 2: "12/3"}
    state = toyon.position("3h 4c 7s", "4h 6c 7d", "12c 3d", dates=dates, holding=[2])
    table = table_in(state, [AOI, BEN, CHIKA])
    assert view(table, CHIKA).game.offer
    assert CHIKA in must_see_at_once(table, first_move(table))


def test_a_vote_a_pause_and_a_lost_seat_are_urgent_for_everyone():
    table = table_in(quiet_toyon(), [AOI, BEN, CHIKA])
    paused = replace(table, status=Status.PAUSED, deadline=datetime.now(UTC))
    for changed in (replace(table, stop_votes=(AOI,)), paused, table.with_seat(2, away=True)):
        assert must_see_at_once(table, changed) == [AOI, BEN, CHIKA]


async def test_a_waiting_players_hand_says_whose_turn_it_is_after_every_move(server):
    server.settings.pause_scale = 1
    aoi, ben, chika = await sit(server, quiet_toyon())
    await aoi.tap("play.0")
    assert ben.is_asked
    assert "**Ben**'s turn" in chika.sees
