import asyncio

import pytest

from bot.league import boards, ledger, stats
from bot.league.ledger import Mover, Outcome, RatingChange
from bot.league.results import final_places
from bot.league.seasons import current_season
from bot.storage.database import StorageError
from bot.storage.models.league import Move, PackedMoves, Round, Seat, Standing
from tests.support.matches import GUILD, NOVEMBER, everything, finish, open_match, play, playthrough


async def standings(database):
    rows = (await everything(database, [Standing]))["standings"]
    return {(row.user_id, row.board): (row.wins, row.matches, row.points) for row in rows}


async def profile(database, user_id, viewer_id=0, game=None):
    season = await current_season(database, GUILD, NOVEMBER)
    async with database.read() as session:
        return await stats.profile(session, season, user_id, viewer_id, game)


async def close(database, match_id):
    async with database.write() as session:
        return await ledger.close_match(
            session, match_id=match_id, at=NOVEMBER, outcome=Outcome.FINISHED, ranked=True
        )


async def test_every_move_every_round_and_the_totals_are_stored(database):
    moves = list(playthrough("kinotake", 3, 0))
    points = [list(move.score.points) for move in moves if move.score]
    await play(database, "kinotake", [1, 2, "easy"])
    stored = await everything(database, [Move, PackedMoves, Round, Seat])
    ((_, packed),) = stored["packed_moves"]
    assert ([move.seat for move in packed], stored["moves"]) == ([m.seat for m in moves], [])
    assert [played.points for played in stored["rounds"]] == points
    assert [seat.total for seat in stored["seats"]] == [*map(sum, zip(*points, strict=True))]


async def test_a_second_writer_of_the_same_move_fails(database):
    move = {"number": 1, "seat": 0, "by": Mover.PLAYER, "events": (), "at": NOVEMBER}
    async with database.write() as session:
        match_id = await open_match(session, "toyon", [1, 2])
    await database.commit(ledger.move_made(match_id=match_id, **move))
    with pytest.raises(StorageError):
        await database.commit(ledger.move_made(match_id=match_id, **move))


async def test_a_match_that_has_ended_takes_no_more_moves(database):
    move = {"number": 1, "seat": 0, "by": Mover.PLAYER, "events": (), "at": NOVEMBER}
    match_id = await play(database, "kinotake", [1, 2, 3], stop_in=2)
    with pytest.raises(StorageError):
        await database.commit(ledger.move_made(match_id=match_id, **move))


async def test_a_match_with_no_finished_round_is_not_kept_and_takes_no_number(database):
    await play(database, "toyon", [1, 2], stop_in=1)
    stored = await everything(database)
    assert {table for table, rows in stored.items() if rows} == {"servers", "members"}
    assert stored["servers"][0].matches_ended == 0


async def test_a_match_is_counted_once_however_often_it_is_closed(database):
    match_id = await play(database, "kinotake", [1, 2, 3], end=False)
    first, *again = await asyncio.gather(*(close(database, match_id) for _ in range(3)))
    assert again == [first, first]
    assert [matches for _, matches, _ in (await standings(database)).values()] == [1, 1, 1]


async def test_matches_that_end_together_are_all_counted(database):
    await asyncio.gather(*(finish(database, {1: 5, 2: 1}) for _ in range(8)))
    assert await standings(database) == {(1, "rated"): (8, 8, 40), (2, "rated"): (0, 8, 8)}


async def test_closing_a_match_that_never_began_does_nothing(database):
    assert await close(database, 404) == {}
    assert not any((await everything(database)).values())


async def test_the_winner_gains_rating_and_the_loser_loses_it(database):
    changes = await finish(database, {1: 2, 2: 5})
    assert changes == {0: RatingChange(1000, 963), 1: RatingChange(1000, 1069)}


async def test_players_who_tie_share_the_win_and_get_the_same_rating(database):
    changes = await finish(database, {1: 5, 2: 5, 3: 0})
    assert changes[0] == changes[1]
    assert [wins for wins, _, _ in (await standings(database)).values()] == [1, 1, 0]


async def test_computers_places_do_not_touch_a_rating_but_can_take_the_win(database):
    changes = await finish(database, {"hard": 9, 1: 2, 2: 5})
    assert changes == {1: RatingChange(1000, 963), 2: RatingChange(1000, 1069)}
    assert await standings(database) == {(1, "rated"): (0, 1, 2), (2, "rated"): (0, 1, 5)}


async def test_a_seat_that_forfeits_is_placed_last_whatever_it_scored(database):
    changes = await finish(database, {1: 9, 2: 0}, forfeits=[0])
    assert (changes[0].after, changes[1].after) == (963, 1069)


@pytest.mark.parametrize(
    ("totals", "forfeits", "places"),
    [
        ([3, 9, 3], [], [2, 1, 2]),
        ([3, 9, 1], [1], [1, 3, 2]),
        ([3, 9, 5], [1, 2], [1, 3, 3]),
        ([3, 9], [0, 1], [2, 2]),
    ],
)
def test_forfeits_share_the_last_place_and_never_win(totals, forfeits, places):
    assert final_places(totals, forfeits) == places


async def test_a_lone_player_is_listed_under_the_weakest_level_and_not_rated(database):
    assert await finish(database, {1: 5, "hard": 2}) == {}
    assert await finish(database, {1: 1, "hard": 2, "easy": 5}) == {}
    assert await standings(database) == {(1, "hard"): (1, 1, 5), (1, "easy"): (0, 1, 1)}


async def test_an_unranked_match_counts_for_nothing(database):
    assert await finish(database, {1: 5, 2: 0}, ranked=False) == {}
    assert await standings(database) == {}
    assert (await profile(database, 1)).career is None


async def test_each_game_and_each_server_has_its_own_ratings(database):
    first = await finish(database, {1: 5, 2: 0})
    assert await finish(database, {1: 5, 2: 0}, game="kinotake") == first
    assert await finish(database, {1: 5, 2: 0}, guild_id=GUILD + 1) == first
    assert await finish(database, {1: 5, 2: 0}) != first


async def test_a_profile_has_places_streaks_the_best_round_and_the_head_to_head(database):
    for points in (5, 6, 7, -1, 3, 4):
        await finish(database, {1: points, 2: 3, 3: 0})
    found = await profile(database, 1, viewer_id=2)
    career, rivalry = found.career, found.rivalry
    assert (found.game, career.places, career.best_round) == ("toyon", [5, 0, 1], 7)
    assert (career.streak, career.best_streak) == (2, 3)
    assert (rivalry.ahead, rivalry.tied, rivalry.behind) == (1, 1, 4)
    assert len(found.standings[0].standing.recent_ratings) == 7


async def test_the_war_adds_up_the_humans_points_under_each_banner(database):
    await play(database, "kinotake", [1, 2, "easy"])
    scores = [move.score for move in playthrough("kinotake", 3, 0) if move.score]
    war = (await profile(database, 9)).season_tallies["kinotake"]
    for name in ("kinoko_points", "takenoko_points"):
        assert war[name] == sum(s.tallies[seat].get(name, 0) for s in scores for seat in (0, 1))
    assert war["kinoko_rounds"] + war["takenoko_rounds"] == 4


async def test_characters_count_in_all_servers_but_a_profile_shows_only_its_own(database):
    await play(database, "toyon", [1, 2], guild_id=GUILD + 1)
    won = [s.won_with[0] for _, _, s, _ in playthrough("toyon", 2, 0) if s and s.won_with[0]]
    async with database.read() as session:
        wins = await stats.character_wins(session, 1)
    assert wins == {(b.name, b.month, b.day): won.count(b) for b in won} != {}
    assert (await profile(database, 1, game="toyon")).best_character is None


async def test_ties_share_a_rank_across_pages_and_the_viewer_is_always_shown(database):
    for user_id in range(1, 14):
        for _ in range(2 if user_id == 1 else 1):
            await finish(database, {user_id: 0 if user_id == 13 else 5, "easy": 1})
    season = await current_season(database, GUILD, NOVEMBER)
    async with database.read() as session:
        first = await boards.page(session, season, 13, "toyon", "easy", 0)
        second = await boards.page(session, season, 13, "toyon", "easy", 1)
    assert ([row.rank for row in first.rows], first.has_more) == ([1] + [2] * 9, True)
    assert ([row.rank for row in second.rows], second.has_more) == ([2, 2, 13], False)
    assert (first.own.rank, second.own) == (13, second.rows[-1])
