import pytest

from tests.support.players import Player
from tests.support.server import text
from tests.support.tournaments import answer_privately


@pytest.mark.parametrize(
    ("code", "times", "told", "names"),
    [
        (200001, 1, "Your table is open in", ["Toyon"]),
        (200001, 2, "exempt this channel", []),
        (160006, 1, "make room by closing some", []),
    ],
)
async def test_open_in_a_thread_tries_a_plain_name_or_gives_the_cure(
    server, code, times, told, names
):
    aoi, ben = Player(server, "Aoi"), Player(server, "Ben")
    for player in (aoi, ben):
        await player.slash("toyon start")
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=code, times=times)
    assert told in text(await answer_privately(ben, "open.thread"))
    assert [thread.name for thread in server.channel.threads] == names
