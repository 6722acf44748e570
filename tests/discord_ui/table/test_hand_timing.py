"""A hand is redrawn at once if its player can act on the change, and otherwise within 5 s."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.discord_ui.table.publisher.hand_timing import FOLLOW_WITHIN, is_urgent, may_lag
from bot.league.ledger import Mover
from bot.tables import play
from bot.tables.table import Status
from bot.tables.view import view
from tests.rules.toyon import notation as toyon
from tests.support.server import labels
from tests.support.tables import direct_for, moves, quiet_toyon, sit, table_in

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
    assert may_lag(view(first_move(table), CHIKA))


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


def test_no_hand_lags_while_a_computer_is_on_turn():
    table = first_move(table_in(quiet_toyon(), [AOI, BEN, CHIKA]).with_seat(1, user_id=None))
    assert not may_lag(view(table, CHIKA))


def test_a_hands_timing_does_not_say_who_holds_a_secret_question():
    for holder in (BEN, None):
        table = first_move(table_in(direct_for(1), [AOI, BEN, CHIKA]).with_seat(1, user_id=holder))
        assert table.question.is_secret
        assert not may_lag(view(table, CHIKA))


async def test_a_waiting_players_hand_follows_within_five_seconds(server):
    server.settings.pause_scale = 1
    aoi, ben, chika = await sit(server, quiet_toyon())
    await aoi.tap("play.0")
    assert ben.is_asked
    assert "**Aoi**'s turn" in chika.sees
    await server.wait(FOLLOW_WITHIN)
    assert "**Ben**'s turn" in chika.sees

    await ben.tap("play.0")
    await chika.tap("play.1")
    with server.requests() as made:
        await server.wait(FOLLOW_WITHIN)
    assert aoi.is_asked
    assert "**Aoi**'s turn" in ben.sees
    assert len(made) == 1  # Ben's hand. Aoi's told of both moves in one edit.


async def test_a_claim_question_reaches_a_lagging_hand_at_once(server):
    server.settings.pause_scale = 1
    dates = {0: "9/13", 1: "9/13", 2: "12/4"}
    state = toyon.position("3h 4c 7s", "4h 6c 7d", "12c 12d", dates=dates)
    aoi, ben, chika = await sit(server, state)
    await aoi.tap("play.0")
    assert "**Aoi**'s turn" in chika.sees
    await ben.tap("play.0")
    assert not chika.button("claim").get("disabled")


async def test_a_lit_agari_never_lags_and_can_be_pressed_out_of_turn(server):
    server.settings.pause_scale = 1
    state = quiet_toyon(4, dates={0: "9/13", 1: "9/13", 2: "9/13", 3: "10/10"}, holding=[3])
    aoi, *_, dai = await sit(server, state)
    await aoi.tap("draw")
    assert "**Ben**'s turn" in dai.sees
    await dai.tap("claim")
    assert (await moves(server))[1] == (3, "player")


async def test_a_stop_vote_reaches_a_lagging_hand_at_once(server):
    server.settings.pause_scale = 1
    aoi, _, chika = await sit(server, quiet_toyon())
    await aoi.tap("play.0")
    assert "**Aoi**'s turn" in chika.sees
    await aoi.stop()
    assert "**Ben**'s turn" in chika.sees
    assert any("stop" in label.lower() for label in labels(chika.hand, enabled=True))


async def test_a_hand_that_lagged_at_a_restart_is_right_after_one_press(server):
    server.settings.pause_scale = 1
    aoi, ben, chika = await sit(server, quiet_toyon())
    await aoi.tap("play.0")
    assert "**Aoi**'s turn" in chika.sees
    await server.restart()
    await chika.press("hand.refresh", chika.hand)
    assert "**Ben**'s turn" in chika.sees
    await ben.tap("play.0")
    assert chika.is_asked
