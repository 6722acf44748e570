from datetime import UTC, datetime

import pytest

from tests.support.server import labels, menus, text

LAST_SPRING = datetime(2025, 5, 5, tzinfo=UTC)


async def crowd(club, size):
    """Players who each have a match. Aoi loses hers, and so comes last."""
    await club.finish({1: 5, club.aoi: 0})
    for user_id in range(2, size + 1, 2):
        await club.finish({user_id: 5, user_id + 1: 5})


async def test_an_empty_board_says_how_to_get_on_it(club):
    board = text(await club.run(club.aoi, "leaderboard"))
    assert "`/kinotake start`" in board
    assert "`/toyon start`" in board


async def test_a_row_has_the_rank_rating_wins_matches_and_points_and_pings_nobody(club, server):
    await club.finish({club.aoi: 5, club.ben: 2})
    board = await club.run(club.ben, "leaderboard", game="toyon")
    assert f"🥇 {club.aoi.name} **1069**?\n-# 1 win · 1 match · 5 points" in text(board)
    assert f"`#2` {club.ben.name} **963**?\n-# 0 wins · 1 match · 2 points" in text(board)
    assert "Kinotake" not in text(board)
    assert not board.ephemeral
    assert server.messages()[-1].ping_user_ids == []


async def test_two_people_alone_in_their_league_qualify_with_five_matches(club):
    for played in range(1, 6):
        await club.finish({club.aoi: 5, club.ben: 2})
        assert ("To qualify" in text(await club.run(club.aoi, "leaderboard"))) == (played < 5)


async def test_a_lone_player_sees_their_win_at_once_even_below_a_full_board(club):
    await crowd(club, 11)
    await club.finish({club.ben: 7, "hard": 2})
    for options in ({}, {"game": "toyon"}):
        board = text(await club.run(club.ben, "leaderboard", **options))
        assert f"computers: hard**\n🥇 {club.ben.name}\n-# 1 win · 1 match · 7 points" in board


async def test_the_callers_row_is_on_every_page(club):
    await crowd(club, 11)
    board = await club.run(club.aoi, "leaderboard", game="toyon")
    assert f"⋮\n`#12` {club.aoi.name}" in text(board)
    assert labels(board, enabled=True) == ["Next"]
    second = (await club.aoi.click(board, label="Next")).response
    assert second.id == board.id
    assert (text(second).count("**?"), text(second).count(club.aoi.name)) == (2, 1)
    assert labels(second, enabled=True) == ["Previous"]


async def test_someone_else_who_turns_the_page_gets_a_private_board_of_their_own(club, server):
    await crowd(club, 11)
    board = await club.run(club.ben, "leaderboard")
    shown = text(board)
    own = (await club.aoi.select(board, ["toyon:rated"])).response
    assert own.ephemeral
    assert club.aoi.name in text(own)
    assert text(server.messages()[-1]) == shown
    everything = (await club.aoi.select(own, ["all"])).response
    assert (everything.id, len(menus(everything))) == (own.id, 1)


async def test_a_past_season_can_be_picked_or_typed(club, server):
    await club.finish({club.ben: 5, club.aoi: 0}, at=LAST_SPRING)
    assert club.ben.name not in text(await club.run(club.aoi, "leaderboard"))
    (choice,) = await club.aoi.autocomplete(server.channel, "leaderboard", "season", "2025")
    assert choice["name"].split() == ["Season", "1", "·", "Apr", "–", "Jun", "2025"]
    for typed in (choice["value"], choice["name"], "１", "jun 2025", "シーズン1"):
        board = text(await club.run(club.aoi, "leaderboard", season=typed))
        assert f"🥇 {club.ben.name}" in board


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("@everyone", "no season “@\u200beveryone”"), ("5", "no season"), ("Season", "several")],
)
async def test_a_season_that_cannot_be_told_gets_a_private_reason(club, typed, answer):
    await club.finish({club.ben: 5, club.aoi: 0}, at=LAST_SPRING)
    refusal = await club.run(club.aoi, "leaderboard", season=typed)
    assert refusal.ephemeral
    assert answer in text(refusal)


async def test_the_board_is_in_the_servers_language_or_else_the_callers(club, server):
    yui = server.member("Yui", japanese=True)
    assert "ランキング" in text(await club.run(yui, "leaderboard"))
    panel = await club.run(club.manager, "settings")
    await club.manager.select(panel, ["en"], custom_id="settings:language")
    assert "Leaderboard" in text(await club.run(yui, "leaderboard"))


async def test_a_button_with_impossible_values_is_refused(club):
    board = await club.run(club.aoi, "leaderboard")
    for custom_id in (
        "board.page:1:1:chess:rated:0",
        "board.page:1:1:toyon:expert:0",
        "board.page:1:1:toyon:rated:-1",
        "board.page:1:7:toyon:rated:0",
        f"board.page:1:{2**40}:toyon:rated:0",
        "board.switch:1:1",
        "stats:1:chess",
        "history.open:0:0",
        f"history.list:0:{2**62}",
    ):
        answer = await club.forge(club.aoi, board, custom_id)
        assert (answer.ephemeral, "no longer works" in text(answer)) == (True, True)
