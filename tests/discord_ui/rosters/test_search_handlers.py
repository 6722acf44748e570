import msgspec
import pytest
from sqlalchemy import select

from bot.rules.contract import Birthday
from bot.storage.models.birthdays import ButtonData
from tests.support.birthdays import Fan, characters
from tests.support.clicks import delayed_click
from tests.support.server import buttons, menus, text
from tests.support.tables import rows

TWINS = [Birthday("Rin", 12, 27), Birthday("Rin", 8, 10), Birthday("初音ミク", 8, 31)]


def offered(shown):
    return [choice["label"] for choice in menus(shown)[0]["options"]]


async def suggest(fan, typed):
    return await fan.member.autocomplete(fan.server.channel, "toyon roster remove", "name", typed)


async def test_autocomplete_finds_by_name_kana_or_date_within_discords_limits(server):
    aoi = Fan(server)
    await aoi.keeps([*TWINS, *characters(30, "{:x>80}")])
    for typed in ("みく", "ﾐｸ", "8/31"):
        assert [choice["name"] for choice in await suggest(aoi, typed)] == ["初音ミク (August 31)"]
    everything = await suggest(aoi, "")
    assert len(everything) == 25
    assert max(len(choice[key]) for choice in everything for key in ("name", "value")) <= 100
    assert await suggest(Fan(server, "Ren"), "") == []


@pytest.mark.parametrize("name", ["{:🍄>80}", "{:字>80}"])
async def test_autocomplete_stays_under_8000_bytes_with_the_longest_names(server, name):
    aoi = Fan(server, japanese=True)
    await aoi.keeps(characters(30, name))
    offered = await suggest(aoi, "")
    assert len(offered) == 25
    assert len(msgspec.json.encode(offered)) < 8000


async def test_remove_takes_a_suggestion_its_label_or_a_plain_name(server):
    aoi = Fan(server)
    await aoi.keeps([*TWINS, Birthday("Len", 12, 27)])
    first, second = await suggest(aoi, "rin")
    for name in (first["value"], second["name"], "len"):
        assert "Removed" in text(await aoi.run("remove", name=name))
    assert "no longer on your list" in text(await aoi.run("remove", name=first["value"]))
    assert "Nobody on your list" in text(await aoi.run("remove", name="Luka"))
    assert await aoi.stored() == [("初音ミク", 8, 31)]


async def test_remove_asks_unless_the_name_means_exactly_one_entry(server):
    aoi = Fan(server)
    await aoi.keeps(TWINS)
    assert offered(await aoi.run("remove", name="Rin")) == ["Rin", "Rin"]
    assert offered(await aoi.run("remove", name="ミク")) == ["初音ミク"]
    await aoi.choose(await aoi.run("remove"), "初音ミク")
    assert await aoi.stored() == [("Rin", 12, 27), ("Rin", 8, 10)]


async def test_edit_changes_a_name_and_date_in_place(server):
    aoi = Fan(server)
    await aoi.keeps(TWINS)
    form = await aoi.run("edit", name="初音ミク")
    await aoi.member.submit_modal(form, {"name": "Miku", "birthday": "Sept 1"})
    form = await aoi.choose(await aoi.run("edit"), "Miku")
    clash = await aoi.member.submit_modal(form, {"name": "Rin", "birthday": "12/27"})
    assert "already on your list" in text(clash)
    assert await aoi.stored() == [("Rin", 12, 27), ("Rin", 8, 10), ("Miku", 9, 1)]


async def test_pick_swaps_in_reserves_found_by_search(server):
    aoi = Fan(server)
    await aoi.keeps([*characters(60), Birthday("Re:Rem", 2, 2), Birthday("Re:Ram", 2, 2)])
    form = await aoi.click(await aoi.run("pick"), "Search")
    found = await aoi.member.submit_modal(form, {"query": "re:"})
    assert offered(found) == ["Re:Rem", "Re:Ram"]
    swapped = await aoi.choose(await aoi.choose(found, "Re:Rem", "Re:Ram"), "c0", "c1")
    assert "**Re:\u200bRem** · February 2\n-# ⚡ `2\xa02` same cards as" in text(swapped)
    names = [name for name, *_ in await aoi.stored()]
    assert names[:17] == [*(f"c{n}" for n in range(2, 15)), "Re:Rem", "Re:Ram", "c0", "c1"]


async def test_a_swap_is_refused_once_the_list_has_changed(server):
    aoi = Fan(server)
    await aoi.keeps(characters(17))
    swapping = await aoi.choose(await aoi.run("pick"), "c16")
    await aoi.run("remove", name="c16")
    assert "has changed" in text(await aoi.choose(swapping, "c0"))


async def test_pick_explains_itself_when_there_is_nothing_to_choose(server):
    aoi = Fan(server)
    assert "empty" in text(await aoi.run("pick"))
    await aoi.keeps(characters(15))
    assert "whole list is in play" in text(await aoi.run("pick"))


async def test_a_query_with_a_colon_survives_the_turn_of_a_page(server):
    aoi = Fan(server)
    await aoi.keeps(characters(30, "Re:Zero {}"))
    first = await aoi.member.slash(server.channel, "toyon roster remove", name="Re:Z")
    second = await aoi.member.click(first.response, label="›")
    assert "match “Re:Z”: 30" in text(second).replace("\\", "").replace("\u200b", "")


async def test_a_removal_says_who_came_into_play_and_can_be_undone_after_a_restart(server):
    aoi = Fan(server)
    await aoi.keeps(characters(18, "*{}_ :x: @a \\"))
    before = await aoi.stored()
    removed = await aoi.choose(await aoi.run("remove"), before[0][0], before[17][0])
    assert "Now in play:\n**\\*15" in text(removed)
    await server.restart()
    await aoi.click(removed, "Undo removal")
    after = await aoi.stored()
    assert (set(after[:15]), set(after)) == (set(before[:15]), set(before))


async def test_undo_leads_back_to_the_fifteen_before_any_pick_at_random(server):
    aoi = Fan(server)
    await aoi.keeps(characters(200))
    before, shown = await aoi.stored(), await aoi.run("pick")
    for _ in range(2):
        were = set((await aoi.stored())[:15])
        shown = await aoi.click(shown, "Pick at random")
        came_in = set((await aoi.stored())[:15]) - were
        assert text(shown).count("🆕 **") == len(came_in)
    await server.restart()
    await aoi.click(shown, "›")
    await aoi.run("add", name="Miku", birthday="8/31")
    await aoi.click(shown, "Undo random pick")
    assert await aoi.stored() == [*before, ("Miku", 8, 31)]
    random = next(b["custom_id"] for b in buttons(shown) if b["label"] == "Pick at random")
    for click in [delayed_click(server.env, aoi.member, shown.response, random) for _ in "12"]:
        click()
    await server.env.settle()
    await aoi.click(shown, "Undo random pick")
    assert (await aoi.stored())[:15] == before[:15]
    shown = await aoi.click(shown, "Pick at random")
    await aoi.run("remove", name="c199")
    assert "has changed" in text(await aoi.click(shown, "Undo random pick"))


async def test_undo_lasts_until_the_fifteen_are_changed_by_hand(server):
    aoi = Fan(server)
    await aoi.keeps(characters(40))
    shown = await aoi.click(await aoi.run("pick"), "Pick at random")

    async def choose_the_first():
        await aoi.choose(shown, menus(shown)[0]["options"][0]["label"])

    await choose_the_first()
    top, *_, bottom = (button["label"] for button in buttons(shown))
    assert (top, bottom) == ("Undo random pick", "Choose other reserves")
    await aoi.click(shown, "Choose other reserves")
    assert "Undo random pick" in [button["label"] for button in buttons(shown)]
    await choose_the_first()
    await choose_the_first()
    assert "Undo random pick" not in [button["label"] for button in buttons(shown)]


@pytest.mark.parametrize("name", ["**New** name: 初音", "🍄:" * 40])
async def test_a_bad_date_in_edit_keeps_what_was_typed_but_stores_no_year(server, name):
    aoi, typed = Fan(server), {"name": name, "birthday": "2/30/1987"}
    await aoi.keeps(characters(1))
    refusal = await aoi.member.submit_modal(await aoi.run("edit", name="c0"), typed)
    assert "February has no day 30" in text(refusal)
    assert "1987" not in str(await rows(server, select(ButtonData.data)))
    form = await aoi.click(refusal, "Edit")
    boxes = [label["component"] for label in form.modal["components"]]
    assert {box["custom_id"]: box["value"] for box in boxes} == typed
    await aoi.member.submit_modal(form, typed | {"birthday": "2/28"})
    assert await aoi.stored() == [(typed["name"], 2, 28)]


async def test_two_removals_are_undone_in_reverse(server):
    aoi = Fan(server)
    await aoi.keeps(characters(20))
    before = await aoi.stored()
    first, second = [await aoi.run("remove", name=name) for name in ("c5", "c15")]
    await aoi.click(second, "Undo removal")
    assert "Back in reserve:\n**c15**" in text(await aoi.click(first, "Undo removal"))
    assert set((await aoi.stored())[:15]) == set(before[:15])


async def test_what_undo_needs_is_erased_after_an_hour_or_with_the_list(server):
    aoi = Fan(server)
    await aoi.keeps(characters(3))
    await aoi.run("remove", name="c0")
    await server.wait(3601)
    assert await rows(server, select(ButtonData)) == []
    removed = await aoi.run("remove", name="c1")
    await aoi.click(await aoi.run("clear"), "Clear my list")
    assert "has expired" in text(await aoi.click(removed, "Undo removal"))
    assert await aoi.stored() == []
