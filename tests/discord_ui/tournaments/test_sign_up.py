import re

import pytest

from tests.support.players import Player, find
from tests.support.server import DAY, labels, text
from tests.support.tournaments import Evening


async def test_one_message_has_the_terms_the_expected_length_and_the_buttons(server):
    evening = await Evening.signed_up(server, 2, name="Winter *Cup*")
    for told in (
        r"Winter \*Cup\*",
        "3 stages and a final, about 54 minutes",
        "Each match: 1 round, 22 cards",
        "Casual: not rated · Suggest is off",
        "**2 players**\nAoi, Ben",
    ):
        assert told in evening.says
    assert labels(evening.message)[:3] == ["Join", "Leave", "Start"]
    await evening.press(evening.players[0], "leave")
    assert "**1 player**\nBen" in evening.says


@pytest.mark.parametrize(
    ("permission", "may"), [("manage_guild", True), ("manage_messages", False)]
)
async def test_it_takes_manage_events_or_manage_server(server, permission, may):
    answer = await Player(server, "Aoi", **{permission: True}).slash(
        "tournament create", game="toyon"
    )
    assert ("Sign-up is open" in text(answer), len(server.messages())) == (may, may)


async def test_missing_permissions_are_named_before_sign_up_opens(server):
    await server.deny("create_public_threads", "attach_files")
    answer = await Evening(server).organiser.slash("tournament create", game="toyon")
    assert "**Attach Files**, **Create Public Threads**" in text(answer)
    assert server.messages() == []


async def test_a_thread_cannot_hold_a_tournament(server):
    organiser = Player(server, "Olive", channel=server.thread(), manage_events=True)
    assert "can't hold those" in text(await organiser.slash("tournament create", game="toyon"))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"game": "toyon", "length": 7}, "`length` is one of 5, 10, 15"),
        ({"game": "kinotake", "theme": "Historical figures"}, "takes no theme"),
        ({"game": "toyon", "theme": "Nope"}, "no theme “Nope”"),
        ({"game": "toyon", "starts": "soonish"}, "couldn't read `starts`"),
    ],
)
async def test_a_bad_option_is_explained_and_opens_nothing(server, options, why):
    answer = await Evening(server).organiser.slash("tournament create", **options)
    assert (why in text(answer), server.messages()) == (True, [])


async def test_length_suggests_those_of_the_chosen_game(server):
    member = Evening(server).organiser.member
    found = await member.autocomplete(
        server.channel, "tournament create", "length", "", game="toyon"
    )
    assert [choice["name"] for choice in found] == ["First to 5", "First to 10", "First to 15"]


async def test_a_channel_has_one_tournament_until_that_ends(server):
    evening = await Evening.signed_up(server, 0)
    olive = evening.organiser
    assert "already has a tournament" in text(await olive.slash("tournament create", game="toyon"))
    await olive.slash("tournament cancel")
    await olive.press("tournament.cancel", server.messages(olive.member)[-1])
    assert "was cancelled" in evening.says
    assert "Sign-up is open" in text(await olive.slash("tournament create", game="toyon"))


async def test_only_an_organiser_starts_it_and_only_with_four_players(server):
    evening = await Evening.signed_up(server, 3)
    assert "takes 4 players" in text(await evening.press(evening.organiser, "start"))
    dai = await evening.join("Dai")
    assert "Only the organiser" in text(await evening.press(dai, "start"))
    assert evening.threads == []
    await evening.press(evening.organiser, "start")
    assert sorted(len(table) for table in evening.tables()) == [2, 2]


async def test_the_121st_player_is_refused(server, monkeypatch):
    monkeypatch.setattr("bot.tournaments.entries.MOST_PLAYERS", 4)
    evening = await Evening.signed_up(server, 4)
    assert "is full" in text(await evening.press(Player(server, "Emi"), "join"))


async def test_it_starts_at_the_time_typed_in_the_servers_zone_across_a_restart(server):
    evening = await Evening.signed_up(server, 4, starts="明日21時")
    starts = int(re.search(r"<t:(\d+):f>", evening.says)[1])
    assert starts % DAY == 12 * 3600  # in Tokyo
    await server.restart()
    await server.wait(starts - server.env.now().timestamp() - 1)
    assert evening.threads == []
    await server.wait(2)
    assert len(evening.tables()) == 2


async def test_short_of_players_it_waits_an_hour_for_them_and_then_for_the_button(server):
    evening = await Evening.signed_up(server, 3, starts="in 5 minutes")
    await server.wait(301)
    assert "as soon as it has 4 players" in evening.says
    await server.wait(3600)
    await evening.join("Dai")
    assert ("when the organiser presses Start" in evening.says, evening.threads) == (True, [])
    await server.wait(7 * DAY)
    assert ("never started" in evening.says, labels(evening.message)) == (True, [])


async def test_another_servers_tournament_cannot_be_joined_or_started(server):
    evening = await Evening.signed_up(server, 4)
    far = server.env.create_guild("Another").create_text_channel("cards")
    mal = Player(server, "Mal", channel=far, manage_guild=True)
    await mal.slash("help")
    for route in ("join", "start"):
        custom_id = find(evening.message, f"tournament.{route}")[0]["custom_id"]
        answer = mal.forge(server.messages(mal.member, far)[-1], custom_id)
        await server.env.settle()
        assert text(answer) == "That no longer works. Use `/tournament status` instead."


async def test_the_organiser_changes_the_time_and_keeps_the_sign_ups(server):
    evening = await Evening.signed_up(server, 4, starts="in 5 minutes")
    olive = evening.organiser

    async def change_to(starts):
        form = await evening.press(olive, "time")
        return text(await olive.member.submit_modal(form, {"starts": starts}))

    assert "Only the organiser" in text(await evening.press(evening.players[0], "time"))
    assert "couldn't read" in await change_to("soonish")
    assert "I read the time in UTC-05, as typed" in await change_to("tomorrow 9pm UTC-5")
    assert "I read" not in await change_to("in 10 minutes")
    await server.wait(599)
    assert ("4 players" in evening.says, evening.threads) == (True, [])
    await server.wait(2)
    assert len(evening.tables()) == 2


@pytest.mark.parametrize(
    ("starts", "zone"),
    [("tomorrow 9pm UTC-5", "UTC-05, as typed"), ("明日21時", "Asia/Tokyo, from")],
)
async def test_the_answer_names_the_zone_in_which_the_time_was_read(server, starts, zone):
    answer = await Evening(server).organiser.slash("tournament create", game="toyon", starts=starts)
    assert f"I read the time in {zone}" in text(answer)
