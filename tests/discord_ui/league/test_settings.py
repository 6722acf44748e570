"""The settings for channels and Suggest."""

from bot.rules.kinotake.state import Phase
from tests.rules.kinotake import notation as kinotake
from tests.support.players import Player, asked, find, play, seat, table_message
from tests.support.server import text
from tests.support.tables import sit, stored


async def test_tables_open_only_in_the_chosen_channels_and_their_threads(club, server):
    chat = server.guild.create_text_channel("chat")
    panel = await club.community_settings()
    await club.choose(panel, "table_channel_ids", server.channel)
    await server.restart()
    refusal = await Player(server, "Yui", channel=chat).slash("toyon start")
    assert f"only in <#{server.channel.id}>" in text(refusal)
    thread = server.thread()
    await seat(server, "toyon", "Ren", channel=thread, start=False)
    assert await stored(server, thread)
    await club.choose(await club.community_settings(), "table_channel_ids")
    await seat(server, "toyon", "Yui", channel=chat, start=False)
    assert await stored(server, chat)
    assert text(await club.run(club.manager, "mod log")).count("Channels for tables") == 2


async def test_deleting_the_only_chosen_channel_leaves_somewhere_to_play(club, server):
    games = server.guild.create_text_channel("games")
    await club.choose(await club.community_settings(), "table_channel_ids", games)
    server.env.backend.delete_channel(games.id)
    await seat(server, "toyon", "Yui", start=False)
    assert await stored(server)
    assert str(games.id) not in str((await club.community_settings()).components)


async def test_suggest_can_be_off_in_rated_matches_alone(club, server):
    await club.choose(await club.community_settings(), "suggest_when_rated", "off")
    (yui,) = await seat(server, "toyon", "Yui", start=False)
    assert "Suggest is off" in text(table_message(server))
    await yui.press("lobby.start")
    table = await stored(server)
    assert ("👉" in yui.sees, find(yui.hand, "hand.suggest", enabled=False)) == (True, [])
    forged = yui.forge(yui.hand, f"hand.suggest:{table.id}:{table.seats[0].question_id}")
    await server.env.settle()
    assert "Suggest is off in this match" in text(forged)
    other = server.guild.create_text_channel("other")
    await play(await seat(server, "toyon", "Ren", channel=other, rated=False), moves=1)


async def test_a_burst_discard_always_has_suggest(server):
    state = kinotake.position("K1 K2 T3", pile="K1v", phase=Phase.BURST, owed=2)
    player = asked(await sit(server, state, terms={"suggest_when_rated": False}))
    await player.move()
    assert len((await stored(server)).state.hands[0]) == 1
