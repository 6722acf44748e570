from datetime import timedelta

from bot.discord_ui.table.screens.changed_terms import offer_code
from tests.support.players import Player, find, pings, table_message
from tests.support.server import labels, text
from tests.support.tables import outcomes
from tests.support.tournaments import TWO_MINUTES, Evening


async def dealt(server, players=6, game="kinotake", **options):
    evening = await Evening.started(server, players, game, **options)
    first, *_ = tables = evening.tables()
    for table in tables:
        await evening.get_ready(table)
    return evening, first


async def test_each_table_has_a_thread_that_mentions_its_players_and_nobody_else(server):
    evening = await Evening.started(server, 6, name="@everyone")
    assert [t.name for t in evening.threads] == [f"Table {n}, stage 1 · @everyone" for n in (1, 2)]
    for thread, table in zip(evening.threads, evening.tables(), strict=True):
        call = evening.call_in(thread)
        assert (set(call.mention_user_ids), call.mention_everyone) == ({p.id for p in table}, False)
        assert f"<#{thread.id}>" in evening.says


async def test_a_table_deals_once_everyone_is_ready(server):
    evening = await Evening.started(server, 6)
    *early, late = evening.tables()[0]
    await evening.get_ready(early)
    assert (text(table_message(server, late.channel)).count("✅"), early[0].hand) == (2, None)
    await late.press("lobby.ready")
    assert all(player.hand for player in (*early, late))
    assert pings(server, late.channel) == []


async def test_after_two_minutes_the_computer_sits_in_until_the_absentee_comes(server):
    evening = await Evening.started(server, 6)
    *early, late = evening.tables()[0]
    await evening.get_ready(early)
    await server.wait(TWO_MINUTES - 1)
    assert early[0].hand is None
    await server.wait(2)
    assert f"computer is playing for **{late.name}**" in text(table_message(server, late.channel))
    await evening.get_ready([late])
    assert late.hand
    assert "computer is playing" not in text(table_message(server, late.channel))


async def test_the_slow_clock_waits_twelve_hours_for_ready(server):
    evening = await Evening.started(server, 4, "toyon", clock="slow")
    ((aoi, *_),) = evening.tables()
    await evening.get_ready([aoi])
    await server.wait(12 * 3600 - 5)
    assert evening.table(aoi).state is None
    await server.wait(10)
    assert evening.table(aoi).state


async def test_suggest_is_only_for_bursts_unless_the_organiser_allows_it(server):
    evening, table = await dealt(server)
    assert not any(find(player.hand, "hand.suggest", enabled=False) for player in table)
    await evening.play(table, until=lambda now: now.state.phase == "burst")
    assert any(find(player.hand, "hand.suggest") for player in table)


async def test_an_organiser_can_have_it_rated_and_with_suggest(server):
    evening, table = await dealt(server, rated=True, suggest=True)
    assert any(player.is_asked for player in table)
    await evening.finish(table)
    assert ("finished", True) in await outcomes(server)


async def test_nobody_can_stop_replace_join_or_kick_at_a_tournaments_table(server):
    evening = await Evening.started(server, 6)
    aoi, ben, _ = table = evening.tables()[0]
    moderator = Player(server, "Mod", channel=aoi.channel, manage_messages=True)
    for _phase in ("lobby", "match"):
        for who in (aoi, moderator):
            assert "belongs to a tournament" in text(await who.stop())
            assert "already has a table" in text(await who.slash("kinotake start"))
            assert "`/tournament remove`" in text(await who.slash("table kick", user=ben.member))
        join = "lobby.join:{}:" + offer_code(
            evening.table(aoi).terms.game, evening.table(aoi).offer
        )
        for route in (join, "lobby.start:{}", "lobby.add:{}", "lobby.leave:{}"):
            before = evening.table(aoi)
            moderator.forge(table_message(server, aoi.channel), route.format(before.id))
            aoi.forge(table_message(server, aoi.channel), route.format(before.id))
            await server.env.settle()
            assert evening.table(aoi) == before
        await evening.get_ready(table)


async def test_a_tournaments_table_is_outside_a_members_limit(server, monkeypatch):
    monkeypatch.setattr("bot.tables.open_tables.TABLES_A_MEMBER", 1)
    evening = await Evening.signed_up(server, 4, "toyon")
    aoi, ben, *_ = evening.players
    await aoi.slash("toyon start")
    await evening.press(evening.organiser, "start")
    assert len(evening.tables()[0]) == 4
    ben.channel = server.guild.create_text_channel("side")
    await ben.slash("toyon start")
    assert "Join" in labels(table_message(server, ben.channel))


async def test_a_table_that_everyone_leaves_ends_with_all_but_the_last_forfeiting(server):
    evening, table = await dealt(server)
    *others, player = table
    for other in others:
        await other.leave()
    answer = await player.slash("table leave")
    assert "would forfeit this table" in text(answer)
    await player.confirm(answer)
    assert "ends as it stands" in text(server.messages(channel=table[0].channel)[-1])
    assert "Still playing: 1 of 2" in evening.says
    assert evening.says.count("**0** (0 pts) · 1 forfeit") == 2


async def test_a_lone_player_who_falls_asleep_ends_the_table_ahead_of_those_who_never_came(server):
    evening = await Evening.started(server, 4, "toyon")
    ((aoi, *_),) = evening.tables()
    await evening.get_ready([aoi])
    await server.wait(TWO_MINUTES + 4 * 90)
    stored = await evening.stored()
    table = stored.stages[0].tables[0]
    seated = [stored.entrants[number].user_id for number in table.players]
    assert {seated[seat] for seat in table.result.forfeits} == {*seated} - {aoi.id}
    assert table.result.played_out == ()


async def test_past_the_stages_time_the_current_round_is_the_last(server, monkeypatch):
    monkeypatch.setattr("bot.tournaments.schedule.stage_time", lambda *_: timedelta(minutes=1))
    evening, table = await dealt(server, length=3)
    await server.wait(61)
    assert all("Time is up: last round" in shown for shown in (evening.says, table[0].sees))
    await evening.finish(table)
    closed = server.messages(channel=table[0].channel)[-1]
    assert "that was the last round" in text(closed)
    assert "Still playing: 1 of 2" in evening.says
