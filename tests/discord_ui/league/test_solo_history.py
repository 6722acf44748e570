"""/history and /stats for solo matches."""

import json

from tests.support import matches
from tests.support.players import find
from tests.support.server import labels, menus, text
from tests.support.solo import InDm, solo_tables
from tests.support.solo_matches import ALONE


async def test_a_dm_pages_and_downloads_solo_matches_and_notes_an_ignored_option(club, server):
    yui = server.env.create_user("Yui")
    assert "You have no solo matches to show" in text(await yui.slash("history"))
    await club.play("kinotake", [yui, "easy", "easy"], stop_in=2, **ALONE)
    for points in range(6):
        await club.finish({yui: points, "hard": 3}, **ALONE)
    listed = (await yui.slash("history")).response
    newest = menus(listed)[0]["options"][0]
    assert (newest["label"], labels(listed)) == ("Toyon · 1 minute ago", ["Previous", "Next"])
    assert newest["description"] == "5 points · Against computers: hard"
    oldest = text(await yui.click(listed, label="Next"))
    assert "Kinotake** · easy\n" in oldest
    assert oldest.endswith(":R> · Stopped early")
    match_id = menus(listed)[0]["options"][0]["value"]
    await yui.select(listed, [match_id])
    (file,) = (await yui.click(listed, label="Download")).response.attachments
    assert file.filename == f"kinotake-{match_id}.json"
    figures = text(await yui.slash("stats", user=server.env.create_user("Ren")))
    for part in (
        "I ignored `user`",
        "Easy · **0 wins** · 1 match",
        "Hard · **3 wins** · 6 matches",
    ):
        assert part in figures


async def test_no_administrator_opens_anothers_solo_match_or_voids_their_own(club, server):
    admin = server.member("Rin", administrator=True)
    for player in (club.aoi, admin):
        await club.finish({player: 5, "easy": 0}, **ALONE)
    aois, own = (match.id for match in (await matches.everything(club.database))["matches"])
    assert "My solo matches" not in labels(await club.run(club.ben, "history"))
    listed = await club.run(admin, "history")
    assert "no past matches in the channels that you can see" in text(listed)
    assert "You are in none" in text(await admin.click(listed, label="Only my matches"))
    assert "Aoi" not in text(await admin.click(listed, label="My solo matches"))
    await admin.select(listed, [str(own)])
    assert "Void" not in labels(listed)
    routes = (f"match:{aois}:0", f"replay:{aois}:0:0:", f"download:{aois}", f"voided:{own}:1")
    for route in routes:
        assert "no longer works" in text(await club.forge(admin, listed, f"history.{route}"))
    assert "Only those who played" in text(await club.forge(admin, listed, f"review:{aois}"))


async def test_an_unfinished_solo_match_is_exported_and_then_deleted_under_a_racing_click(server):
    aoi = InDm(server, "Aoi")
    await aoi.slash("toyon roster add", name="Secret oshi", birthday="2/3")
    await aoi.start("toyon")
    hand, database = aoi.hand, server.client.database
    exported = await (await aoi.slash("privacy export")).response.attachments[0].read()
    (table,), (stored,) = json.loads(exported)["solo_tables"], await solo_tables(server)
    own = stored.rules.view(stored.state, 0).birthdays
    assert [one["name"] for one in table["birthdays"]] == [one.name for one in own]
    assert (table["name"], "Secret oshi" in str(table)) == ("Aoi", True)
    assert b'"test"' not in exported  # the seed

    question = (await aoi.slash("privacy delete")).response
    assert "Your solo matches are deleted" in text(question)
    racing = [
        aoi.delayed(hand, find(hand, "hand.suggest")[0]),
        aoi.delayed(question, find(question, "privacy.delete")[0]),
    ]
    for deliver in racing:
        deliver()
    await server.env.settle()
    assert "has been deleted" in text(question)
    left = str(await matches.everything(database))
    assert [secret for secret in (str(aoi.id), "Aoi", "Secret oshi") if secret in left] == []
