from tests.support.players import Player, table_message
from tests.support.server import labels, text
from tests.support.tables import outcomes, time_shown
from tests.support.tournaments import TWO_MINUTES, Evening, answer_privately


async def at_a_break(server, players=4, **options):
    """Nobody came to the first stage."""
    evening = await Evening.started(server, players, **options)
    await server.wait(TWO_MINUTES + 1)
    return evening


async def test_only_an_organiser_extends_or_skips_the_break(server):
    evening = await at_a_break(server)
    assert time_shown(server, evening.message) == 119
    for route in ("extend", "skip"):
        assert "Only the organiser" in text(await evening.press(evening.players[0], route))
    await evening.press(evening.organiser, "extend")
    await server.restart(down_for=200)
    assert (time_shown(server, evening.message), evening.tables()) == (219, [])
    await evening.press(evening.organiser, "skip")
    assert ("**Stage 2 of 3**" in evening.says, len(evening.tables())) == (True, 2)


async def test_the_live_message_follows_each_stages_threads_down_the_channel(server):
    evening = await at_a_break(server)
    await evening.press(evening.organiser, "skip")
    assert server.messages()[-1] == evening.message


async def test_a_latecomer_is_seated_from_the_next_stage_until_the_last_is_seated(server):
    evening = await Evening.started(server, 4, stages=2)
    emi = await evening.join("Emi")
    assert "Emi · **0** (0 pts)" in evening.says
    assert all(emi not in table for table in evening.tables())
    before = evening.message
    await server.wait(2 * TWO_MINUTES + 2)
    assert any(emi in table for table in evening.tables())
    assert "Join" not in labels(evening.message)
    answer = Player(server, "Fumi").forge(
        evening.message, f"tournament.join:{(await evening.stored()).id}"
    )
    await server.env.settle()
    assert ("too late to join" in text(answer), before.id < evening.message.id) == (True, True)


async def test_missing_one_table_scores_nothing_and_missing_two_withdraws(server):
    evening = await Evening.started(server, 4)
    dai = evening.players[-1]
    await evening.play_stage(absent=[dai])
    assert "Dai · **0** (0 pts) · 1 forfeit" in evening.says
    assert "Missing another withdraws you" in text(await dai.slash("tournament status"))
    await evening.press(evening.organiser, "skip")
    await evening.play_stage(absent=[dai])
    assert "Dai · **0** (0 pts) · withdrew" in evening.says
    await evening.press(evening.organiser, "skip")
    assert [len(table) for table in evening.tables()] == [3]


async def test_a_tournament_that_nobody_comes_to_ends_by_itself_with_no_champion(server):
    evening = await Evening.started(server, 4)
    (aoi, _), _ = evening.tables()
    await server.wait(4 * TWO_MINUTES + 5)
    assert "This table is over" in text(
        await aoi.press("lobby.ready", evening.call_in(aoi.channel))
    )
    assert ("nobody left to win it" in evening.says, evening.crownings) == (True, [])


async def test_the_last_player_left_wins_without_a_final(server):
    evening = await Evening.started(server, 4, stages=2)
    aoi, *others = evening.players
    await evening.play_stage(absent=others)
    for player in others:
        await player.slash("tournament leave")
        await answer_privately(player, "tournament.withdraw")
    await evening.press(evening.organiser, "skip")
    assert f"<@{aoi.id}>" in evening.crownings[0]


async def test_leaving_during_a_match_asks_first_and_forfeits_it(server):
    evening = await Evening.started(server, 6)
    aoi, *_ = table = evening.tables()[0]
    await evening.get_ready(table)
    assert "forfeit your table" in text(await aoi.slash("tournament leave"))
    assert "withdrew" not in evening.says
    await answer_privately(aoi, "tournament.withdraw")
    assert "withdrew" in evening.says
    assert f"computer is playing for **{aoi.name}**" in text(table_message(server, aoi.channel))
    assert "out of this tournament" in text(await aoi.press("table.back"))
    await aoi.slash("tournament status")
    await answer_privately(aoi, "tournament.join")
    await aoi.press("table.back")
    assert ("withdrew" in evening.says, aoi.id in evening.table(aoi).present) == (False, True)


async def test_a_removed_player_loses_their_seat_and_cannot_rejoin_until_let_back(server):
    evening = await Evening.started(server, 6)
    olive, (aoi, ben, _) = evening.organiser, evening.tables()[0]
    assert "Only the organiser" in text(await ben.slash("tournament remove", user=aoi.member))
    await olive.slash("tournament remove", user=aoi.member)
    await answer_privately(olive, "tournament.remove")
    assert "out of this tournament" in text(await aoi.press("lobby.ready"))
    assert "removed from this tournament" in text(await evening.press(aoi, "join"))
    await answer_privately(olive, "tournament.readmit")
    await evening.press(aoi, "join")
    await aoi.press("lobby.ready")
    assert ("removed" in evening.says, aoi.id in evening.table(aoi).present) == (False, True)
    log = text(await Player(server, "Mod", manage_guild=True).slash("mod log"))
    assert f"**Olive** removed **{aoi.name}** from a tournament" in log


async def test_cancelling_closes_every_table_and_crowns_nobody(server):
    evening = await Evening.started(server, 6)
    await evening.get_ready(evening.tables()[0])
    await evening.organiser.slash("tournament cancel")
    await answer_privately(evening.organiser, "tournament.cancel")
    assert (evening.tables(), evening.crownings) == ([], [])
    for thread in evening.threads:
        assert any("was cancelled" in text(m) for m in server.messages(channel=thread))
    assert await outcomes(server) == []


async def test_an_organiser_who_plays_is_told_that_cancelling_is_leaving_their_table(server):
    evening = await Evening.signed_up(server, 3, rated=True)
    await evening.press(evening.organiser, "join")
    await evening.press(evening.organiser, "start")
    assert "counts as leaving it" in text(await evening.organiser.slash("tournament cancel"))
    await answer_privately(evening.organiser, "tournament.cancel")
    said = [text(m) for thread in evening.threads for m in server.messages(channel=thread)]
    assert sum("cancelled the tournament, and so left" in words for words in said) == 1


async def test_an_organiser_cannot_cancel_the_first_round_of_their_own_rated_match(server):
    evening = await Evening.signed_up(server, 3, rated=True)
    await evening.press(evening.organiser, "join")
    await evening.press(evening.organiser, "start")
    evening.players.append(evening.organiser)
    (own,) = [table for table in evening.tables() if evening.organiser in table]
    await evening.get_ready(own)
    evening.organiser.channel = server.channel
    assert "first round is over" in text(await evening.organiser.slash("tournament cancel"))
    assert (await evening.stored()).ended_at is None


async def test_status_leads_to_ones_table_and_opens_at_ones_own_page(server):
    evening = await Evening.started(server, 17)
    evening.tables()
    last = evening.players[-1]
    answer = await last.slash("tournament status")
    assert f"Your table: <#{last.channel.id}>" in text(answer)
    assert ("`17` Guest 16 · **0** (0 pts) 👈" in text(answer), "2/2" in labels(answer)) == (
        True,
        True,
    )
