import pytest
from sqlalchemy import select

from bot.storage.models.league import Match
from tests.support.server import labels, text
from tests.support.tables import outcomes, rows
from tests.support.tournaments import Evening


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "stages", "sizes", "finalists", "japanese"),
    [("kinotake", 3, [3, 3, 3, 3, 2], 3, False), ("toyon", 2, [4, 4, 3, 3], 4, True)],
)
async def test_fourteen_people_play_from_sign_up_to_a_champion(
    server, game, stages, sizes, finalists, japanese
):
    evening = await Evening.started(server, 14, game, japanese=japanese, stages=stages)
    for _ in range(stages):
        assert [len(table) for table in evening.tables()] == sizes
        await evening.play_stage(by_clicking=True)
        leaders = _names_in_order(evening)[:finalists]
        await server.wait(120)

    (final,) = evening.tables()
    assert {player.name for player in final} == set(leaders)
    await evening.play_stage(by_clicking=True)

    result = next(m for m in server.messages(channel=final[0].channel) if "🥇" in text(m))
    winners = [line for line in text(result).splitlines() if line.startswith("🥇")]
    champion = next(p for name in leaders for p in final if p.name == name and name in str(winners))
    (crowning,) = evening.crownings
    assert f"<@{champion.id}>" in crowning
    assert [file["filename"] for file in evening.message.attachments] == ["podium.png"]
    assert await outcomes(server) == [("finished", False)] * (stages * len(sizes) + 1)
    assert set(await rows(server, select(Match.parent_id))) == {server.channel.id}
    assert "Rematch" not in labels(result)

    champion.channel = server.channel
    assert "🥇×1" in text(await champion.slash("stats"))
    assert f"🥇 {champion.name}" in text(await champion.slash("tournament list"))
    history = await champion.slash("history")
    own = await champion.press("history.filter", server.messages(champion.member)[-1])
    assert (champion.name in text(history), text(own).count(champion.name)) == (True, stages + 1)


def _names_in_order(evening):
    places = (line.split("` ")[-1] for line in evening.says.splitlines() if line.startswith("`"))
    return [place.split(" · ")[0] for place in places]
