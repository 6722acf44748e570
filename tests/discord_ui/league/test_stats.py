from collections import Counter

import pytest

from bot.discord_ui.games.kinotake.history import HISTORY
from bot.locales import language
from tests.support.matches import playthrough
from tests.support.server import text


def tallies(game, seat):
    total = Counter()
    for move in playthrough(game, 3, 0):
        total.update(move.score.tallies[seat] if move.score else {})
    return total


async def test_a_newcomer_is_told_how_to_start(club):
    shown = await club.run(club.aoi, "stats")
    assert shown.ephemeral
    assert "`/kinotake start`" in text(shown)


async def test_a_page_has_a_chart_places_streaks_and_the_head_to_head(club):
    for points in (0, 5, 5):
        await club.finish({club.aoi: points, club.ben: 2})
    shown = await club.run(club.ben, "stats", user=club.aoi)
    assert [file.filename for file in shown.attachments] == ["rating.png"]
    assert "Places: 🥇×2 🥈×1\nWins in a row: **2** (best: 2)" in text(shown)
    assert "You finished ahead **1** · behind **2** · level **0**" in text(shown)
    assert "Head to head" not in text(await club.run(club.aoi, "stats"))


async def test_each_game_has_its_own_figures(club):
    for game in ("kinotake", "toyon"):
        await club.play(game, [club.aoi, "easy", "easy"])
    kinotake, toyon = tallies("kinotake", 0), tallies("toyon", 0)
    shown = await club.run(club.aoi, "stats")
    assert f"Bursts: **{kinotake['bursts']}**" in text(shown)
    assert f"Ceasefires: **{kinotake['ceasefires']}**" in text(shown)
    other = text(await club.aoi.click(shown, label="Toyon"))
    assert f"Agari: **{toyon['agari_given']}** made · {toyon['agari_taken']} against" in other
    assert "Best character: **oshi-0-" in other
    assert "Kinoko versus Takenoko" in other


@pytest.mark.parametrize(
    ("kinoko", "takenoko", "held"),
    [(300, 100, 7), (5, 5, 5), (-300, -100, 3), (0, -1, 6), (4, -9, 6), (900, -900, 9), (0, 0, 5)],
)
def test_the_front_line_of_the_war_follows_the_lead(kinoko, takenoko, held):
    war = Counter(kinoko_points=kinoko, takenoko_points=takenoko, kinoko_rounds=1)
    assert f"\n{'🍄' * held}{'🎍' * (10 - held)}\n" in HISTORY.season_news(war, language("en"))
