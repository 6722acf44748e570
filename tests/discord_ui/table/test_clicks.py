"""Clicks that are doubled, simultaneous, late, illegal or forged."""

import gc
from random import Random

import pytest

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.table import routes
from bot.rules.kinotake.state import Phase
from tests.rules.kinotake import notation as kinotake
from tests.rules.toyon import notation as toyon
from tests.support.players import Player, find, seat, table_message
from tests.support.server import buttons, text
from tests.support.tables import moves, quiet_toyon, sit, stored

BURST = {"hand": "K1 K2 K4 K5 T1 T2", "phase": Phase.BURST, "owed": 4, "count": 0}
TWO_HOLDERS = {"dates": {0: "9/13", 2: "12/3", 3: "11/6"}, "holding": (2, 3)}


async def test_a_double_click_moves_once_even_when_the_turn_comes_straight_back(server):
    (aoi,) = await sit(server, quiet_toyon(), humans=1)
    hand, draw = aoi.hand, aoi.button("draw")
    answers = [aoi.send(hand, draw), aoi.send(hand, draw)]
    late = aoi.delayed(hand, draw)
    await server.env.settle()
    answers.append(late())
    await server.env.settle()
    assert await moves(server) == [(0, "player"), (1, "computer"), (2, "computer")]
    assert all(answer.acknowledged for answer in answers)
    assert aoi.is_asked
    assert "out of date" in aoi.sees


async def test_simultaneous_declarations_make_one_agari_and_one_kaeshi(server):
    state = toyon.position("3h 4c 7s", "6c 7d", "12c 3d", "11c 6d", **TWO_HOLDERS)
    _, _, chika, dai = await sit(server, state)
    for player in (chika, dai):
        player.send(player.hand, player.button("claim"))
    await server.env.settle()
    assert (await stored(server)).points == ((0, 0, 0, 4),)


async def test_an_agari_button_stays_good_while_others_move(server):
    state = toyon.position("3h 4c 7s", "6c 7d", "5c 7c", "11c 6d", dates={3: "11/6"}, holding=(3,))
    aoi, _, _, dai = await sit(server, state)
    claim = dai.button("claim")
    await aoi.tap("draw")
    await dai.click(dai.hand, claim)
    assert (await stored(server)).points == ((0, 0, 0, 1),)


@pytest.mark.parametrize("head_start", [0.001, 0])
async def test_a_click_racing_the_time_out_gives_one_move(server, head_start):
    aoi, ben, _ = await sit(server, quiet_toyon())
    hand, draw = aoi.hand, aoi.button("draw")
    server.env.backend.advance_clock(90 - head_start)
    answer = aoi.send(hand, draw)
    await server.wait(head_start)
    assert [seat for seat, _ in await moves(server)] == [0]
    assert answer.acknowledged
    assert ben.is_asked


async def test_fast_taps_lose_no_pick(server):
    aoi, _, _ = await sit(server, kinotake.position(**BURST))
    for button in [aoi.button(card) for card in (0, 1, 1, 2, 3)]:
        aoi.send(aoi.hand, button)
    await server.env.settle()
    assert len(aoi.picked) == 4
    await aoi.tap("pay")
    assert (await stored(server)).state.hands[0] == kinotake.cards("T1 T2")


@pytest.mark.parametrize(
    "state",
    [kinotake.position(**BURST), toyon.position("3h 8c 8s", "4h 6c", "6h 3c")],
    ids=["kinotake", "toyon"],
)
async def test_every_card_keeps_its_id_while_others_are_picked(server, state):
    aoi, _, _ = await sit(server, state)

    def cards():
        return [button["custom_id"] for button in buttons(aoi.hand)][: len(state.hands[0])]

    before = cards()
    for card in (1, 2, 2):
        await aoi.tap(card)
        assert cards() == before


async def test_a_second_tap_puts_a_card_back(server):
    aoi, _, _ = await sit(server, kinotake.position(**BURST))
    for card in (0, 1, 0):
        await aoi.tap(card)
    assert aoi.picked == ["🍄2"]


async def test_a_commit_that_crosses_a_pick_plays_nothing_and_says_so(server):
    aoi, _, _ = await sit(server, kinotake.position("K5 T5 T5"))
    await aoi.tap(1)
    commit = aoi.delayed(aoi.hand, find(aoi.hand, "hand.move")[0])
    await aoi.tap(2)
    commit()
    await server.env.settle()
    assert (await moves(server), len(aoi.picked)) == ([], 2)
    assert "selection changed" in aoi.sees


async def test_every_card_of_a_hand_too_long_for_one_page_can_be_played(server):
    long_hand = " ".join(f"{rank}{suit}" for rank in (1, 2, 3, 4, 6, 7, 9) for suit in "cdhs")
    state = toyon.position(long_hand + " 12h", "10c 10d", dates=dict.fromkeys(range(2), "11/13"))
    aoi, _ = await sit(server, state)
    await aoi.click(aoi.hand, find(aoi.hand, "hand.page")[-1])
    await aoi.tap(f"play.{state.hands[0].index(toyon.card('12h'))}")
    assert (await stored(server)).state.top == toyon.card("12h")


async def test_a_wrong_move_is_explained_and_changes_nothing(server):
    aoi, ben, _ = await sit(server, kinotake.position("K1 K2 T1"))
    before = await stored(server)
    for player, bits, why in [
        (ben, 2, "your turn"),
        (aoi, 0b001, "Takenoko"),
        (aoi, 0b110, "number"),
    ]:
        player.forge(player.hand, routes.MOVE(before.id, 0, bits, "play"))
        await server.env.settle()
        assert why in player.sees.rpartition("⚠️")[2]
    assert await stored(server) == before


async def test_a_click_on_a_hand_that_is_being_replaced_leaves_one_good_hand(server):
    aoi, _, _ = await sit(server, quiet_toyon())
    old, draw, table = aoi.hand, aoi.button("draw"), table_message(server)
    aoi.send(table, find(table, "table.hand")[0])
    aoi.send(old, draw)
    await server.env.settle()
    assert await moves(server) == [(0, "player")]
    assert server.messages(aoi.member) == [table, aoi.hand]
    assert not aoi.is_asked


def every_route(table_id):
    named = [route for route in vars(routes).values() if isinstance(route, routes.Route)]
    rest = {1: (), 2: (0,), 3: (0, 0), 4: (0, 0, 0)}
    return [
        *(
            route(table_id, *rest[len(route._readers)])
            for route in named
            if route not in (routes.IN_A_THREAD, routes.REPLACE, routes.DEAL_ANEW)
        ),
        routes.MOVE(table_id, 0, 0, "draw"),
        routes.REPLACE(table_id, 0, "kinotake", "rounds=1", "easy", "fast", 0),
    ]


async def test_no_button_works_from_another_channel_or_server_or_for_a_spectator(server):
    aoi, _, _ = await sit(server, quiet_toyon())
    before = await stored(server)
    far = server.env.create_guild("Another").create_text_channel("cards")
    same_user = Player(server, "Aoi", channel=far)
    same_user.member = far.guild.add_member(aoi.member.user)
    await same_user.slash("toyon start")
    dai = Player(server, "Dai")
    answers = []
    for clicker in (same_user, dai):
        await clicker.slash("toyon rules")
        private = server.messages(clicker.member, clicker.channel)[-1]
        answers += [clicker.forge(private, custom_id) for custom_id in every_route(before.id)]
        await server.env.settle()
    assert await stored(server) == before
    assert all(answer.response.ephemeral and "🎂" not in text(answer) for answer in answers)


async def test_a_hand_is_never_drawn_on_a_public_message(server):
    aoi, _, _ = await sit(server, quiet_toyon())
    table, table_id = table_message(server), (await stored(server)).id
    before = [text(message) for message in server.messages()]
    hand_buttons = [
        custom_id for custom_id in every_route(table_id) if custom_id.startswith("hand")
    ]
    answers = [aoi.forge(table, custom_id) for custom_id in hand_buttons]
    aoi.forge(table, routes.COME_BACK(table_id))
    await server.env.settle()
    assert {text(answer) for answer in answers} == {
        "That no longer works. Use `/table hand` instead."
    }
    assert [text(message) for message in server.messages()] == before


@pytest.mark.parametrize(
    "forged", ["chess:a=1:easy:fast:0", "toyon:target=7:easy:fast:0", "toyon:target=5:easy:fast:6"]
)
async def test_a_forged_rematch_opens_nothing(server, forged):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    await aoi.press("lobby.leave")
    answer = aoi.forge(server.messages()[-1], f"rematch:{forged}")
    await server.env.settle()
    assert text(answer) == "That no longer works. Use `/kinotake start` or `/toyon start` instead."
    assert await stored(server) is None


VERBS = ["play", "flip", "discard", "pay", "give", "declare", "call", "claim", "pass", "", "完"]
DETAILS = ["", "", ".-1", ".0", ".2", ".99", ".kinoko", ".red", ".x", ".1.2", "."]


@pytest.mark.parametrize(
    "state",
    [
        kinotake.position("S0 S9 S10 S12 K1 K2 T1 T2"),
        kinotake.position(**BURST),
        kinotake.position("K1 S9 T1 T2", phase=Phase.GIFTS),
        toyon.position("Jk 2h 3h 4c 8s", "4h 6c", "6h 3c", dates=dict.fromkeys(range(3), "9/13")),
    ],
    ids=["turn", "burst", "gifts", "toyon"],
)
async def test_nonsense_in_a_players_own_buttons_never_breaks_the_table(server, state):
    aoi, _, _ = await sit(server, state)
    table_id, chance, answers = (await stored(server)).id, Random(1), []
    for _ in range(40):
        bits, number = chance.choice([0, -1, *range(256)]), chance.choice([-9, 0, 1, 3, 2**62])
        route = chance.choice([routes.MOVE] * 4 + [routes.CARD, routes.CARD, routes.TURN_PAGE])
        last = chance.choice(VERBS) + chance.choice(DETAILS) if route is routes.MOVE else number
        parts = (last,) if route is routes.CARD else (bits, last)
        answers.append(aoi.forge(aoi.hand, route(table_id, 0, *parts)))
    await server.env.settle()
    assert all(answer.acknowledged and not answer.followups for answer in answers)
    assert await stored(server)


@pytest.mark.usefixtures("no_collector")
async def test_a_move_leaves_no_reply_for_the_garbage_collector(server):
    def replies():
        return sum(isinstance(thing, Reply) for thing in gc.get_objects())

    aoi, _, _ = await sit(server, quiet_toyon())
    before = replies()
    await aoi.tap("draw")
    assert replies() <= before
    assert len(await moves(server)) == 1
