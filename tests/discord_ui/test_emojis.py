import re
from contextlib import contextmanager
from fnmatch import fnmatch
from itertools import count, product

import pytest
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError
from simcord.components import walk_components

from bot.art.faces import BY_GAME, SUBJECTS, emoji_png
from bot.discord_ui import emojis as module
from bot.discord_ui.emojis import BATCH, GRACE, TRUSTED_FOR, Emojis, emoji_name
from tests.rules.kinotake.notation import position
from tests.support.players import table_message
from tests.support.server import text
from tests.support.solo import InDm
from tests.support.tables import lay

PAUSE = 10
NAMES = sorted(map(emoji_name, SUBJECTS))
PATH = "/applications/*/emojis"
CALLBACK = "/interactions/*/callback"
LONG_ENOUGH = 120


@pytest.fixture
async def start(server, monkeypatch):
    """Start the bot afresh, and give its `Emojis`."""
    made = []

    def remembered():
        made.append(Emojis())
        return made[-1]

    async def start(**settings):
        server.settings = server.settings.model_copy(update=settings)
        await server.restart()
        return made[-1]

    monkeypatch.setattr("bot.wiring.Emojis", remembered)
    monkeypatch.setattr(module, "PAUSE", PAUSE)
    return start


def on_discord(server):
    return sorted(emoji.name for emoji in server.env.backend.application_emojis.values())


def put_on_discord(server, names):
    return [server.env.backend.create_application_emoji(name) for name in names]


def requests(server, method):
    return [r for r in server.env.http_requests if r.method == method and "/emojis" in r.path]


def outdated(name):
    return name[:-1] + str((int(name[-1]) + 1) % 10)


def test_names_are_distinct_readable_and_within_discords_limit():
    assert len(set(NAMES)) == len(SUBJECTS) == 139
    assert all(re.fullmatch(r"\w{2,32}", name, re.ASCII) for name in NAMES)
    stems = {name[:-5] for name in NAMES}
    assert stems > {"kinoko5_gold", "takenoko8_matcha", "suginoko9", "hearts4", "joker_red"}


async def test_an_upgrade_shows_each_games_art_as_it_arrives_and_deletes_the_old(server, start):
    # These are the stems of version 1.1.0's emojis.
    stems = ["bk", "bt", "h0", "s0", "g0", "g9", "g10", "g11", "g12"]
    stems += map("".join, product("kt", "12345678", "cmsv"))
    stems += [f"{suit}{rank}" for suit in "cdhs" for rank in range(1, 14)]
    owners = ["party_2024", "s99_2024", "bk"]
    put_on_discord(server, [f"{stem}_0412" for stem in stems] + owners)
    emojis = await start()
    for batches, shown in ((0, [0, 0]), (6, [85, 0]), (3, [85, 54])):
        await server.env.advance_time(batches * PAUSE)
        assert [sum(bool(emojis.get(s)) for s in game) for game in BY_GAME] == shown
    await server.env.advance_time(GRACE)
    assert on_discord(server) == sorted(NAMES + owners)


def refuse(server, method, path, message="In components.1.components.0.emoji.id: Invalid emoji"):
    server.env.inject_error(method, path, status=400, code=50035, message=message)


@contextmanager
def refused_once(server, method, path):
    """Refuse one hand with art, and check that the same request then carries its cards as text."""
    refuse(server, method, path)
    with server.requests() as made:
        yield
    first = next(r for r in made if r.method == method and fnmatch(r.path, path))
    second = [r for r in made if (r.method, r.path) == (method, first.path)][1]
    for request, shown in ((first, {"emoji"}), (second, {"label"})):
        parts = walk_components(request.json.get("data", request.json)["components"])
        cards = [part for part in parts if part.get("custom_id", "").startswith("hand.card")]
        assert {key for card in cards for key in ("emoji", "label") if card.get(key)} == shown


async def test_a_channels_hand_is_sent_again_as_text_however_it_was_sent(server, start):
    put_on_discord(server, NAMES)
    aoi, ben = await lay(server, position("T1 T2 T3"), humans=2)
    await start()
    with refused_once(server, "POST", "/webhooks/*"):
        await aoi.press("table.hand")
    with refused_once(server, "POST", CALLBACK):
        await ben.slash("table hand")
    callbacks = [r.path for r in server.env.http_requests if fnmatch(r.path, CALLBACK)]
    bens_token = callbacks[-1].split("/")[-2]
    with refused_once(server, "POST", CALLBACK):
        await aoi.tap(0)
    with refused_once(server, "PATCH", f"/webhooks/*/{bens_token}/*"):
        await aoi.tap("play")
    assert ben.is_asked

    with refused_once(server, "POST", f"/webhooks/*/{bens_token}"):  # it moves below a new board
        server.env.backend.delete_message(server.channel.id, table_message(server).id)
        await server.wait(10)
    assert ben.hand.id > table_message(server).id


async def test_refusals_have_the_list_fetched_at_most_once_a_minute(server, start):
    put_on_discord(server, NAMES)
    await start()
    aoi = InDm(server, "Aoi")
    await aoi.sit(position("T1 T2 T3"))
    fetched = len(requests(server, "GET"))
    for seconds, card, fetches in ((0, 0, 0), (61, 1, 1), (0, 2, 1)):
        await server.env.advance_time(seconds)
        refuse(server, "POST", CALLBACK)
        await aoi.tap(card)
        assert (aoi.picked, len(requests(server, "GET"))) == ([f"🎍{card + 1}"], fetched + fetches)

    server.errors_expected = True
    refuse(server, "POST", CALLBACK, "In components.0.content: Too long")
    assert "didn't take my answer" in text(await aoi.tap(0))


async def test_art_goes_up_in_batches_after_the_start_and_shows_once_it_is_all_there(server, start):
    emojis = await start()
    assert on_discord(server) == []
    await server.env.advance_time(PAUSE)
    assert (len(on_discord(server)), emojis.get(SUBJECTS[0])) == (BATCH, None)
    await server.env.advance_time(LONG_ENOUGH)
    assert on_discord(server) == NAMES
    assert all(re.fullmatch(rf"<:{emoji_name(s)}:\d+>", emojis.get(s)) for s in SUBJECTS)


async def test_a_start_with_the_art_in_place_asks_once_and_draws_nothing(server, start):
    put_on_discord(server, NAMES)
    drawn, fetched = emoji_png.cache_info(), len(requests(server, "GET"))
    emojis = await start()
    assert emojis.get(SUBJECTS[0])
    await server.env.advance_time(24 * 3600)
    assert (len(requests(server, "GET")), emoji_png.cache_info()) == (fetched + 1, drawn)


async def test_an_upload_that_fails_half_way_backs_off_and_then_finishes(server, start):
    emojis = await start()
    await server.env.advance_time(4 * PAUSE)
    server.env.inject_error("POST", PATH, status=503, times=3)
    await server.env.advance_time((1 + 2 + 4) * PAUSE)
    assert (len(on_discord(server)), emojis.get(SUBJECTS[0])) == (4 * BATCH, None)
    await server.env.advance_time(LONG_ENOUGH)
    assert on_discord(server) == NAMES
    assert emojis.get(SUBJECTS[0])


async def test_the_back_off_starts_afresh_after_a_batch_that_got_part_of_the_way(
    server, start, monkeypatch
):
    create, attempts = server.env.backend.create_application_emoji, count(1)

    def fail_every_third(*arguments, **options):
        if next(attempts) % 3 == 0:
            raise BackendError(503, 0, "Service Unavailable")
        return create(*arguments, **options)

    monkeypatch.setattr(server.env.backend, "create_application_emoji", fail_every_third)
    await start()
    await server.env.advance_time(6 * PAUSE)
    assert len(on_discord(server)) == 6 * 2


async def test_a_restart_resumes_the_upload_and_repeats_nothing(server, start):
    await start()
    await server.env.advance_time(3 * PAUSE)
    await start()
    await server.env.advance_time(LONG_ENOUGH)
    assert sorted(request.json["name"] for request in requests(server, "POST")) == NAMES


async def test_a_failed_first_look_is_tried_again(server, start):
    put_on_discord(server, NAMES)
    server.env.inject_error("GET", PATH)
    emojis = await start()
    assert emojis.get(SUBJECTS[0]) is None
    await server.env.advance_time(PAUSE)
    assert emojis.get(SUBJECTS[0])


async def test_changed_art_alone_is_replaced_and_the_old_goes_an_hour_later(server, start):
    new = emoji_name(SUBJECTS[0])
    others = ["party_2024", "hearts4", "hearts4_cat", "logo"]
    put_on_discord(server, [outdated(name) if name == new else name for name in NAMES] + others)
    emojis = await start()
    assert outdated(new) in emojis.get(SUBJECTS[0])
    await server.env.advance_time(PAUSE)
    assert new in emojis.get(SUBJECTS[0])
    assert (len(requests(server, "POST")), requests(server, "DELETE")) == (1, [])
    await server.env.advance_time(GRACE)
    assert on_discord(server) == sorted(NAMES + others)


async def test_a_process_without_shard_0_changes_nothing_and_looks_again(server, start):
    put_on_discord(server, [outdated(NAMES[0])])
    emojis = await start(shard_count=2, shard_ids=(1,))
    await server.env.advance_time(LONG_ENOUGH)
    assert emojis.get(SUBJECTS[0]) is None
    put_on_discord(server, NAMES)
    await server.env.advance_time(2 * GRACE)
    assert emojis.get(SUBJECTS[0])
    assert requests(server, "POST") == requests(server, "DELETE") == []


async def test_an_emoji_that_the_owner_deletes_is_dropped_and_uploaded_again(server, start):
    deleted, *_ = put_on_discord(server, map(emoji_name, SUBJECTS))
    emojis = await start()
    server.env.backend.delete_application_emoji(deleted.id)
    await server.env.advance_time(TRUSTED_FOR.total_seconds() + 1)
    await server.member("Aoi").slash(server.channel, "help")
    assert emojis.get(SUBJECTS[0]) is None
    await server.env.advance_time(PAUSE)
    assert on_discord(server) == NAMES


async def test_the_demo_can_upload_at_once_and_serve_the_images_itself(server, start):
    emojis = await start()
    await emojis.upload(server.client)
    emoji_id = emojis.get(SUBJECTS[0]).strip("<>").split(":")[-1]
    assets = emojis.assets()
    assert len(assets) == len(SUBJECTS)
    assert assets[f"{CDN_BASE}/emojis/{emoji_id}.png"][1] == emoji_png(SUBJECTS[0])
