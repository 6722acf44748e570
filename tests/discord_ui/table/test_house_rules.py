import json

import pytest

from bot.computer.levels import Level
from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.wanted import Wanted
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.table import routes
from bot.locales import CODES, language
from bot.rules import GAMES
from bot.tables.terms import Terms
from tests.league.checker import check
from tests.rules.kinotake.notation import position
from tests.rules.playing import rule_combinations
from tests.support.birthdays import message_of
from tests.support.matches import stored_record
from tests.support.players import play, seat, standings, table_message
from tests.support.server import labels, text
from tests.support.tables import moves, outcomes, quiet_toyon, sit, stored
from tests.support.themes import rules_settings, set_house_rules

CHANGED = {
    "kinotake": (["bonus_on_pile", "discard_counts", "powers"], {}, {"rounds": 1, "deal": 17}),
    "toyon": (
        ["jokers", "stack_twos", "play_drawn", "open_all", "agari_each"],
        {"hand": "4"},
        {"target": 5},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_three_people_finish_a_match_under_changed_rules_across_a_restart(server, game):
    ticked, values, options = CHANGED[game]
    players = await seat(server, game, "Aoi", "Ben", "Chika", start=False, **options)
    await set_house_rules(players[0], *ticked, **values)
    rules = [line for line in text(await players[1].options()).splitlines() if "🏠" in line]
    assert len(rules) == len(GAMES[game].house_rules)
    (named,) = (line for line in text(table_message(server)).splitlines() if "🏠" in line)
    assert len(named.split(", ")) == len(rules)
    await server.restart()
    for guest in players[1:]:
        await guest.press("lobby.join")  # which accepts the change
    await players[0].press("lobby.start")
    await play(players, moves=6)
    table = await stored(server)
    await server.restart()
    await play(players)
    assert await outcomes(server) == [("finished", False)]

    record = await stored_record(server.client.database, table.id, server.guild.id)
    assert record["version"] == 2
    check(json.loads(json.dumps(record)))
    listed = await players[1].slash("history")
    assert "House rules" in text(listed)
    opened = await players[1].member.select(message_of(listed), [str(table.id)])
    await players[1].press("rematch", standings(server))
    assert (await stored(server)).terms.options == table.terms.options
    assert all(rule in text(opened) for rule in rules)
    assert named in text(table_message(server))


async def test_the_form_shows_the_present_rules(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    await set_house_rules(aoi, "jokers", hand="7")
    fields = [label["component"] for label in (await aoi.option("lobby.rules")).modal["components"]]
    marked = [one["value"] for field in fields for one in field["options"] if one.get("default")]
    assert marked == ["jokers", "7"]


async def test_a_form_sent_after_the_deal_changes_nothing(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    form = await aoi.option("lobby.rules")
    await aoi.press("lobby.start")
    assert "already started" in text(
        await aoi.member.submit_modal(form, {"changed": ["jokers"], "hand": "5"})
    )
    assert (await stored(server)).terms.house_rules == {}


@pytest.mark.parametrize("rated", [True, False])
async def test_going_back_to_the_standard_rules_brings_back_the_stakes(server, rated):
    (aoi,) = await seat(server, "kinotake", "Aoi", start=False, rated=rated)
    await set_house_rules(aoi, "powers")
    assert "not this server's standard rules" in text(table_message(server))
    await set_house_rules(aoi)
    assert (await stored(server)).terms.rated is rated


async def save_standard(server, game, *changed):
    manager = server.member("Mio", manage_guild=True)
    form = await manager.click(
        await rules_settings(server, manager), custom_id=f"settings.rules:{game}"
    )
    return await manager.submit_modal(form, {"changed": list(changed)})


async def test_tables_start_from_the_standard_rules_and_are_rated_only_with_them(server):
    assert "Suginoko have no powers" in text(await save_standard(server, "kinotake", "powers"))
    await server.restart()
    (aoi,) = await seat(server, "kinotake", "Aoi", start=False)
    standard = (await stored(server)).terms
    assert (standard.house_rules, standard.rated) == ({"powers": 0}, True)
    await set_house_rules(aoi)
    assert not (await stored(server)).terms.rated
    assert "🏠" not in text(await aoi.press("rules"))
    assert "no powers" in text(await aoi.slash("kinotake rules"))
    await aoi.option("lobby.rated")
    assert (await stored(server)).terms == standard


async def test_the_rules_pages_of_a_table_keep_its_house_rules_as_they_turn(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    await set_house_rules(aoi, "stack_twos", hand="7")
    page = await aoi.press("rules")
    assert "with 7 cards each" in text(page)
    second = text(await aoi.member.click(message_of(page), label="Next"))
    assert ("cannot be answered" in second, "passes the total on" in second) == (True, False)


async def test_a_lobby_that_closed_opens_again_with_its_rules(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    await set_house_rules(aoi, "open_all", hand="6")
    terms = (await stored(server)).terms
    await aoi.press("lobby.leave")
    await aoi.press("rematch", standings(server))
    assert (await stored(server)).terms == terms


async def test_a_drawn_card_is_offered_to_play_or_keep(server):
    aoi, ben, _ = await sit(server, quiet_toyon(stock="10h 5s", rules={"play_drawn": 1}))
    await aoi.tap("draw")
    assert "You drew ♥10" in aoi.sees
    assert labels(aoi.hand, enabled=True)[:2] == ["♥10", "Keep it"]
    assert "By a house rule" in text(await forged(aoi, "play.0"))
    await aoi.tap("keep")
    assert (ben.is_asked, (await stored(server)).seats[0].own_turns) == (True, 1)


async def forged(player, move):
    table = await stored(player.server)
    player.forge(player.hand, routes.MOVE(table.id, table.seats[0].question_id, 0, move))
    await player.server.env.settle()
    return player.hand


async def test_a_time_out_that_draws_also_answers_for_the_drawn_card(server):
    game = quiet_toyon(pile="10d", stock="10h", rules={"play_drawn": 1})
    _, ben, _ = await sit(server, game)
    await server.wait(95)
    assert (await moves(server), ben.is_asked) == ([(0, "timeout")], True)
    assert not (await stored(server)).seats[0].away


async def test_a_pile_with_no_side_offers_every_card_and_a_plain_suginoko(server):
    game = position("K5 T6 S10", rules={"bonus_on_pile": 0, "powers": 0})
    aoi, *_ = await sit(server, game)
    assert ("Top card" in aoi.sees, "Play any card" in aoi.sees) == (False, True)
    assert labels(aoi.hand, enabled=True)[:3] == ["🍄5", "🎍6", "🌲10"]
    await aoi.tap(2)
    assert ("it has no power" in aoi.sees, aoi.button("play")["label"]) == (True, "Play → 20")


@pytest.mark.parametrize("game", GAMES)
def test_every_combination_survives_a_button_and_fits_in_one(game):
    rules = GAMES[game]
    longest = {rules.length_option: max(rules.options[rules.length_option].allowed)}
    for chosen in rule_combinations(rules):
        terms = Terms(game, rules.stated_options(longest | chosen), Level.NORMAL, rated=False)
        wanted = Wanted.again(terms, 2, 99_999_999 if rules.birthdays_needed else None)
        assert len(routes.REPLACE(2**63 - 1, 999_999, *wanted.parts)) <= 100
        assert (
            house_rules.from_code(game, Wanted.read(*wanted.parts).rules_code) == terms.house_rules
        )


@pytest.mark.parametrize("code", [-1, 9, 1111])
def test_a_code_that_means_no_rules_is_refused(code):
    with pytest.raises(Outdated):
        house_rules.from_code("kinotake", code)


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("game", GAMES)
async def test_the_form_is_within_discords_limits(game, code):
    form = house_rules.form(game, {}, "id", "note", language(code)).to_dict()
    assert tuple(GAME_UIS[game].house_rules) == GAMES[game].house_rules
    assert (len(form["title"]) <= 45, len(form["components"]) <= 5) == (True, True)
    for label in form["components"]:
        options = label["component"]["options"]
        assert (len(label["label"]) <= 45, 2 <= len(options) <= 10) == (True, True)
        assert all(len(one.get("description") or "") <= 100 for one in options)
