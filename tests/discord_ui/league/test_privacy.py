import json

import pytest

from bot.storage.address import SqliteFile
from tests.support.matches import everything
from tests.support.server import buttons, text


async def delete(club, member):
    return await member.click(await club.run(member, "privacy delete"), label="Delete my data")


async def test_an_export_is_a_private_file_and_works_in_a_dm(club, server):
    user = server.env.create_user("Yui")
    await club.finish({user: 5, club.ben: 2})
    sent = (await user.slash("privacy export")).response
    exported = json.loads(await sent.attachments[0].read())
    assert sent.ephemeral
    assert (exported["user_id"], exported["matches"][0]["total"]) == (str(user.id), 5)


async def test_a_deleted_user_becomes_a_former_player_with_no_names(club):
    match_id = await club.play("toyon", [club.aoi, club.ben])
    before = text(await club.run(club.ben, "leaderboard"))
    assert "has been deleted" in text(await delete(club, club.aoi))
    after = await club.run(club.ben, "leaderboard")
    assert text(after) == before.replace(club.aoi.mention, "Former player")
    rounds = (await everything(club.database))["rounds"]
    won = next(played.number for played in rounds if played.points[0])
    replay = await club.run(club.ben, "history")
    await club.ben.select(replay, [str(match_id)])
    await club.ben.click(replay, label="Replay")
    if won > 1:
        await club.ben.select(replay, [str(won - 1)])
    await club.ben.click(replay, label="▷|")
    assert "(name deleted)" in text(replay)


async def test_nothing_is_deleted_without_the_users_own_confirmation(club):
    await club.finish({club.aoi: 5, club.ben: 2})
    before = await everything(club.database)
    question = await club.run(club.aoi, "privacy delete")
    await club.forge(club.ben, question, buttons(question)[0]["custom_id"])
    await club.aoi.click(question, label="Cancel")
    assert await everything(club.database) == before


async def test_a_seated_player_is_asked_to_finish_first_even_after_the_question(club):
    question = await club.run(club.aoi, "privacy delete")
    await club.play("toyon", [club.aoi, club.ben], guild_id=1, stop_in=1, end=False)
    assert "`/table stop`" in text(await club.aoi.click(question, label="Delete my data"))
    assert "`/table stop`" in text(await club.run(club.aoi, "privacy delete"))


async def test_deleted_names_are_gone_from_sqlites_files(club, tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.glob("*.db*"))

    if not isinstance(club.database.address, SqliteFile):
        pytest.skip("PostgreSQL keeps old rows until it vacuums them")
    await club.play("toyon", [club.aoi, club.ben])
    assert b"oshi-0" in on_disk()
    await delete(club, club.aoi)
    assert b"oshi-0" not in on_disk()
