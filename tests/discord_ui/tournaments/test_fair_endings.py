from sqlalchemy import select

from bot.storage.models.league import Seat
from tests.support.players import Player, table_message
from tests.support.server import text
from tests.support.tables import rows
from tests.support.tournaments import TWO_MINUTES, Evening, answer_privately, confirm

IS_A_PLAYER = "You are a player in this tournament"


async def before_the_final(server, players, **options):
    """Nobody came to the one stage, so the standings are in the order of joining."""
    evening = await Evening.started(server, players, stages=1, **options)
    await server.wait(TWO_MINUTES + 1)
    return evening


def finalists(evening):
    table = evening.server.client.tables.in_channel(evening.threads[-1].id)
    return [seat.name for seat in table.seats]


async def test_only_a_manager_who_is_not_playing_can_act_on_the_players_and_matches(server):
    evening = await Evening.signed_up(server, 5, rated=True, stages=1)
    olive, rival = evening.organiser, Player(server, "Rival", administrator=True)
    evening.players.append(rival)
    await evening.press(rival, "join")
    await evening.press(olive, "start")
    table = evening.table_of(rival)
    gone, stays = (player for player in table if player is not rival)
    await evening.get_ready(table)
    for command in ("tournament remove", "mod exclude"):
        assert IS_A_PLAYER in text(await rival.slash(command, user=gone.member))
    match_id, tournament_id = evening.table(rival).id, (await evening.stored()).id
    for button in (f"tournament.remove:{tournament_id}", "mod.exclude"):
        answer = rival.forge(table_message(server, rival.channel), f"{button}:{gone.id}")
        await server.env.settle()
        assert IS_A_PLAYER in text(answer)

    async def press(player, button):
        answer = player.forge(evening.message, button)
        await server.env.settle()
        return text(answer)

    await confirm(olive, "tournament remove", "tournament.remove", user=gone.member)
    assert "removed by Olive" in evening.says
    assert "can't play in it" in await press(olive, f"tournament.join:{tournament_id}")
    await evening.finish([rival, stays])
    seats = await rows(server, select(Seat).filter_by(match_id=match_id))
    assert {seat.user_id for seat in seats if seat.rating_after} == {rival.id, stays.id}

    manager, counted = Player(server, "Mod", manage_guild=True), evening.says
    rival.channel = server.channel
    for button in (f"history.void:{match_id}", f"history.voided:{match_id}:1"):
        assert IS_A_PLAYER in await press(rival, button)
    assert "standings drop it too" in await press(manager, f"history.void:{match_id}")
    assert "Stage 1 of 1" in await press(manager, f"history.voided:{match_id}:1")
    assert ("1 voided match" in evening.says, evening.says.count("**0** (0 pts)")) == (True, 6)
    await press(manager, f"history.voided:{match_id}:0")
    assert evening.says == counted

    await server.wait(2 * TWO_MINUTES + 2)
    assert "medals stay as they are" in await press(manager, f"history.void:{match_id}")
    assert "still counts it" in await press(manager, f"history.voided:{match_id}:1")
    assert "voided" not in evening.says


async def test_those_who_have_left_the_server_are_withdrawn_before_the_final_is_seated(server):
    evening = await before_the_final(server, 6)
    aoi, ben, _, dai, _, fumi = evening.players
    assert "You're in the final" in text(await aoi.slash("tournament status"))
    assert "unless a finalist leaves" in text(await fumi.slash("tournament status"))
    for player in (aoi, dai):
        server.guild.remove_member(player.member)
    server.env.inject_error("GET", f"/guilds/*/members/{ben.id}", status=503, times=None)
    await server.restart(down_for=TWO_MINUTES)
    await server.wait(7)
    assert (finalists(evening), evening.says.count("withdrew")) == (["Ben", "Chika", "Emi"], 2)
    status = text(await fumi.slash("tournament status"))
    assert f"You didn't reach the final.\n👀 Watch the final: <#{evening.threads[-1].id}>" in status


async def test_a_seat_that_is_given_up_before_the_deal_goes_to_the_next_member(server):
    evening = await before_the_final(server, 6)
    await evening.press(evening.organiser, "skip")
    ((aoi, ben, chika),) = evening.tables()
    _, _, _, dai, emi, _ = evening.players
    lobby = text(table_message(server, aoi.channel))
    assert ("no medal" in lobby, "Missing two" in lobby) == (True, False)
    await evening.get_ready([ben, chika])
    await server.wait(100)
    server.guild.remove_member(dai.member)
    assert "offered to the next player" in text(await aoi.press("lobby.sit_out"))
    await answer_privately(aoi, "tournament.withdraw")
    offer = evening.calls_in(aoi.channel)[-1]
    assert (finalists(evening), offer.mention_user_ids) == (["Emi", "Ben", "Chika"], [emi.id])
    assert "` 1` Aoi · **0** (0 pts) · withdrew" in evening.says
    await server.wait(100)
    emi.channel = aoi.channel
    await evening.get_ready([emi])
    assert emi.hand
    await confirm(ben, "tournament leave", "tournament.withdraw")
    assert finalists(evening) == ["Emi", "Ben", "Chika"]


async def test_a_removed_finalists_seat_is_offered_and_not_taking_it_costs_nothing(server):
    evening = await before_the_final(server, 4, rated=True)
    await evening.press(evening.organiser, "skip")
    ((aoi, ben, chika),) = evening.tables()
    await evening.get_ready([ben, chika])
    moderator = Player(server, "Mod", administrator=True, channel=aoi.channel)
    for command in ("mod exclude", "tournament remove"):
        assert "can't play in" in text(await moderator.slash(command, user=aoi.member))
    await answer_privately(moderator, "tournament.remove")
    assert (finalists(evening), "removed by Mod" in evening.says) == (["Dai", "Ben", "Chika"], True)
    await server.wait(TWO_MINUTES + 1)
    match_id = evening.table(ben).id
    await evening.play([ben, chika])
    seats = await rows(server, select(Seat).filter_by(match_id=match_id))
    assert {seat.user_id for seat in seats if seat.rating_after} == {ben.id, chika.id}
    assert "withdrew" not in evening.says
