"""Where the table, the hands and the pings stand in the channel."""

import discord

from tests.rules.kinotake import notation as kinotake
from tests.support.players import Player, asked, find, pings, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import direct_for, lay, quiet_toyon, sit

LAST_CARD = {"hand": "T1", "others": ("K7 T7", "K6 T6")}


def is_below_the_table(player):
    seen = [m for m in player.server.messages(player.member) if m not in pings(player.server)]
    hands = [message for message in seen if find(message, "hand.refresh")]
    return hands == [seen[-1]]


async def end_the_round(player):
    await player.tap(0)
    await player.tap("play")


async def test_an_ordinary_move_edits_in_place_with_no_picture_and_no_global_request(server):
    players = await seat(server, "kinotake", "Aoi", "Ben", "Chika")
    before = [(player.hand.id, player.sees) for player in players]
    with server.requests() as made:
        await asked(players).tap("declare.kinoko")
    assert [request.path.split("/")[1] for request in made] == ["interactions"] + ["webhooks"] * 3
    assert not any(request.json.get("attachments") for request in made)
    for player, (hand_id, saw) in zip(players, before, strict=True):
        assert (player.hand.id, player.sees != saw) == (hand_id, True)


async def test_my_hand_moves_the_hand_to_the_bottom(server):
    aoi, ben, _ = await sit(server, quiet_toyon())
    await ben.member.send(server.channel, "hello")
    assert not is_below_the_table(aoi)
    await aoi.press("table.hand")
    assert is_below_the_table(aoi)
    assert "welcome to watch" in text(await Player(server, "Dai").press("table.hand"))


async def test_a_buried_table_is_reposted_at_the_next_turn_and_the_hands_follow(server):
    aoi, ben, _ = players = await sit(server, quiet_toyon())
    first = table_message(server)
    for _ in range(5):
        await ben.member.send(server.channel, "hello")
    await aoi.tap("draw")
    for _ in range(3):
        await ben.member.send(server.channel, "hello")
    assert table_message(server) is first
    await ben.tap("draw")
    assert server.messages()[-1] is table_message(server)
    assert first not in server.messages()
    assert all(map(is_below_the_table, players))


async def test_a_result_stays_for_a_pause_and_then_the_next_round_is_posted(server):
    server.settings.pause_scale = 1
    players = await sit(server, kinotake.position(**LAST_CARD))
    await end_the_round(players[0])
    (result,) = server.messages()
    assert [file["filename"] for file in result.attachments] == ["round.png"]
    await server.wait(20)
    assert server.messages() == [result, table_message(server)]
    assert all(map(is_below_the_table, players))


async def test_a_match_ends_with_its_last_result_and_the_standings_and_no_hands(server):
    players = await sit(server, kinotake.position(**LAST_CARD, rounds=1))
    await server.wait(20)
    await end_the_round(players[0])
    result, ending = server.messages()
    assert (bool(result.attachments), ending) == (True, standings(server))
    assert all(server.messages(player.member) == [result, ending] for player in players)


async def test_without_attach_files_results_have_no_pictures(server):
    players = await sit(
        server, kinotake.position(**LAST_CARD, rounds=2, round=2), points=((1, 2, -3),)
    )
    await server.deny("attach_files")
    await end_the_round(players[0])
    assert [message.attachments for message in server.messages()] == [[], []]


async def test_a_picture_that_discord_refuses_is_left_out(server):
    await lay(server, kinotake.position(**LAST_CARD, rounds=1))
    await server.restart()
    await server.wait(89)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await server.wait(1)
    assert [message.attachments for message in server.messages()] == [[], []]
    assert standings(server)


async def test_a_claim_comes_in_a_new_hand_even_if_the_old_one_was_dismissed(server):
    aoi, ben, chika = await sit(server, direct_for(1))
    untouched, dismissed = chika.hand, ben.hand
    server.env.backend.delete_message(server.channel.id, dismissed.id)
    await aoi.tap("play.0")
    assert ben.is_asked
    assert (ben.hand.id > dismissed.id, chika.hand) == (True, untouched)


async def test_a_player_with_a_live_hand_is_pinged_after_twenty_seconds_until_they_move(server):
    aoi, ben, _ = await sit(server, quiet_toyon())
    await aoi.tap("draw")
    await server.wait(19)
    assert pings(server) == []
    await server.wait(60)
    (ping,) = pings(server)
    assert ping.ping_user_ids == [ben.id]
    await ben.press("table.hand", ping)
    await ben.tap("draw")
    assert pings(server) == []


async def test_a_player_whose_hand_has_expired_is_pinged_at_once(server):
    aoi, ben, _ = await sit(server, quiet_toyon(), clock="slow")
    await server.wait(16 * 60)
    await aoi.tap("draw")
    assert [ping.ping_user_ids for ping in pings(server)] == [[ben.id]]
    await ben.press("hand.refresh", ben.hand)
    assert ben.is_asked
    assert is_below_the_table(ben)


async def test_a_table_is_reposted_through_a_click_once_its_own_token_has_died(server):
    aoi, ben, _ = await sit(server, quiet_toyon(), clock="slow")
    await server.wait(16 * 60)
    await ben.press("hand.refresh", ben.hand)
    await aoi.tap("draw")
    with server.requests() as made:
        await ben.tap("draw")
    assert not [request for request in made if request.path.startswith("/channels")]
    assert "Chika" in text(table_message(server)).splitlines()[-2]


async def test_a_tip_is_shown_for_one_question_and_never_again(server):
    aoi, ben = await sit(server, quiet_toyon(2))
    await aoi.press("hand.refresh", aoi.hand)
    assert ("💡" in aoi.sees, "💡" in ben.sees) == (True, False)
    await aoi.tap("draw")
    await ben.tap("draw")
    assert (aoi.is_asked, "💡" in aoi.sees) == (True, False)
    await server.restart()
    await aoi.slash("table hand")
    assert (aoi.is_asked, "💡" in aoi.sees) == (True, False)


def public_posts(requests):
    posts = [r.path for r in requests if r.method == "POST" and "callback" not in r.path]
    return [path.split("/")[1] for path in posts]


async def test_results_and_standings_are_the_bots_own_posts_and_hang_from_no_hand(server):
    aoi, ben, _ = await sit(server, direct_for(1, given=(0, 14, 0)))
    await aoi.tap("play.0")
    with server.requests() as made:
        await ben.tap("claim")
    assert (public_posts(made), len(server.messages())) == (["channels", "channels"], 2)


async def test_with_no_room_under_the_global_limit_a_players_token_carries_them(
    server, monkeypatch
):
    aoi, ben, _ = await sit(server, direct_for(1, given=(0, 14, 0)))
    monkeypatch.setattr("bot.discord_ui.client.REQUESTS_A_SECOND", 1)
    await server.restart()
    await server.wait(2)
    await ben.press("table.hand")
    await aoi.tap("play.0")  # deleting her ping takes this second's only request
    with server.requests() as made:
        await ben.tap("claim")
    assert public_posts(made) == ["webhooks", "webhooks"]
    assert standings(server)


async def test_a_ping_is_plain_text_that_names_the_game_and_the_channel(server):
    aoi, _, _ = await sit(server, quiet_toyon())
    await server.wait(20)
    (ping,) = pings(server)
    assert ping.content == f"<@{aoi.id}>, it's your turn in Toyon (<#{server.channel.id}>)."
    assert not discord.MessageFlags.components_v2.flag & ping.flags
    await aoi.press("table.hand", ping)
    assert aoi.hand.id > ping.id


async def test_a_table_over_an_hour_old_is_reposted_rather_than_edited(server):
    aoi, _, _ = await sit(server, quiet_toyon(), clock="slow")
    old = table_message(server)
    await server.wait(3600)
    with server.requests() as made:
        await aoi.tap("draw")
    assert not [r for r in made if r.method == "PATCH" and str(old.id) in r.path]
    assert aoi.hand.id > table_message(server).id > old.id
    assert old not in server.messages()
