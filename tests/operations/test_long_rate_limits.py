"""Limits whose windows last for minutes. A request that slept through one would time a test out."""

import asyncio
import re
import time

import discord
import pytest

from bot.art.faces import SUBJECTS
from bot.discord_ui.kit import http
from tests.support.loopback import TOKEN, until
from tests.support.loopback_http import bucket_headers, rate_limited
from tests.support.loopback_limits import TOO_MANY_EDITS, Limit, RateLimits
from tests.support.loopback_players import Party
from tests.support.loopback_process import in_this_process
from tests.support.server import buttons, text

pytestmark = pytest.mark.usefixtures("migrated")


@pytest.fixture(autouse=True)
def limits(loopback, monkeypatch):
    monkeypatch.setattr("bot.discord_ui.emojis.PAUSE", 1e12)
    loopback.limits = RateLimits(loopback.backend)
    loopback.limits.overall.requests = 1000  # most of these requests bypass `GlobalRateLimit`
    return loopback.limits


@pytest.fixture
def skip(monkeypatch):
    """Gives a function that moves the bot's record of long limits on by some seconds."""
    skipped = []
    clock = "bot.discord_ui.kit.long_limits.monotonic"
    monkeypatch.setattr(clock, lambda: time.monotonic() + sum(skipped))
    return skipped.append


@pytest.fixture
async def client(loopback, settings):
    async with in_this_process(loopback, settings) as client:
        yield client


@pytest.fixture
async def channel(loopback, client):
    return await client.fetch_channel(loopback.new_channel().id)


def promptly(request):
    return asyncio.wait_for(request, 20)


def new_thread(channel):
    return promptly(channel.create_thread(name="table", type=discord.ChannelType.public_thread))


def sent(loopback, method, last_part):
    return sum((r.method, r.parts[-1]) == (method, last_part) for r in loopback.requests)


async def test_forty_threads_open_at_once(channel):
    threads = [await new_thread(channel)]  # whose answer tells the bot of the window
    threads += await asyncio.gather(*(new_thread(channel) for _ in range(39)))
    assert len({thread.id for thread in threads}) == 40


async def test_only_an_empty_bucket_refuses_and_only_until_its_window_ends(
    loopback, limits, channel, skip
):
    results = await asyncio.gather(
        *(new_thread(channel) for _ in range(53)), return_exceptions=True
    )
    assert [type(each) for each in results] == [discord.Thread] * 50 + [discord.RateLimited] * 3
    assert 240 < results[-1].retry_after <= 300.001
    assert (sent(loopback, "POST", "threads"), dict(loopback.counts)) == (50, {})
    limits.new_threads.end_windows()
    skip(301)
    assert await new_thread(channel)


async def test_the_last_request_does_not_sleep_even_near_the_end_of_a_window(limits, channel):
    await new_thread(channel)
    limits.new_threads = Limit("new-threads", 1, 9)
    await asyncio.wait_for(new_thread(channel), 8)


async def test_a_bucket_is_shared_by_its_routes_but_not_by_channels(
    loopback, limits, client, channel
):
    limits.new_threads.requests = 2
    first, second = await channel.send("first"), await channel.send("second")
    await first.create_thread(name="table")
    await new_thread(channel)
    with pytest.raises(discord.RateLimited):
        await promptly(second.create_thread(name="table"))
    assert await promptly(channel.send("third"))
    assert await new_thread(await client.fetch_channel(loopback.new_channel().id))
    assert not loopback.counts


async def test_a_long_429_holds_back_the_same_request_without_sending_it(loopback, channel, skip):
    refusals = [rate_limited(200, scope="shared")]
    loopback.interfere = lambda r: refusals.pop() if refusals and "threads" in r.path else None
    for _ in range(2):
        with pytest.raises(discord.RateLimited):
            await new_thread(channel)
    assert sent(loopback, "POST", "threads") == 1
    skip(201)
    assert await new_thread(channel)


@pytest.mark.parametrize(("code", "remaining"), [(None, 4), (TOO_MANY_EDITS, 0)])
async def test_a_long_429_on_one_message_holds_back_no_other_edit(
    loopback, limits, channel, code, remaining
):
    limits.channel["PATCH"] = Limit("edits", 1, 0.1)
    refused, other = await channel.send("refused"), await channel.send("other")
    bucket = bucket_headers("edits", 5, remaining, 0.1)
    refusals = [rate_limited(1337, scope="shared", bucket=bucket, code=code)]
    loopback.interfere = lambda r: refusals.pop() if refusals and r.method == "PATCH" else None
    with pytest.raises(discord.HTTPException if code else discord.RateLimited):
        await refused.edit(content="no")
    for content in "abc":  # an urgent request fails if the bucket is taken for a long one
        with http.urgent():
            assert (await promptly(other.edit(content=content))).content == content


async def test_a_tokens_last_request_does_not_sleep_either(loopback, limits, client):
    limits.token.requests, limits.token.seconds = 1, 300
    party, arrival = Party(loopback), asyncio.ensure_future(client.wait_for("interaction"))
    assert await party.slash(party.users[0], "help")
    webhook = (await arrival).followup
    await promptly(webhook.send("taken"))
    with pytest.raises(discord.RateLimited):
        await promptly(webhook.send("refused"))
    assert not loopback.counts


async def open_in_a_thread(party, user):
    """Gives what the user is told."""
    loopback, channel = party.loopback, party.channel

    def newest_private():
        return [m for m in loopback.messages(channel, user) if not m.visible_to(None)][-1]

    assert await party.slash(user, "toyon start")
    offer = newest_private()
    before = text(offer)
    (button,) = (each for each in buttons(offer) if each["label"] == "Open in a thread")
    assert await party.click(user, offer, button)
    await until(lambda: text(newest_private()) != before)
    return text(newest_private())


async def test_open_in_a_thread_works_until_the_limit_and_then_says_when_to_try_again(
    loopback, limits, client, skip
):
    limits.new_threads.requests = 2
    party = Party(loopback, 4)
    host, first, second, third = party.users
    await until(lambda: client.get_channel(party.channel.id))
    assert await party.slash(host, "toyon start")
    assert "is open in" in await open_in_a_thread(party, first)
    assert "is open in" in await open_in_a_thread(party, second)
    when = re.search(r"Try again <t:(\d+):R>", await open_in_a_thread(party, third))
    assert 240 < int(when[1]) - time.time() <= 302
    assert sent(loopback, "POST", "threads") == 2
    limits.new_threads.end_windows()
    skip(301)
    assert "is open in" in await open_in_a_thread(party, third)


async def test_all_the_card_art_goes_up_over_several_windows(
    loopback, limits, settings, monkeypatch
):
    monkeypatch.setattr("bot.discord_ui.emojis.PAUSE", 0.01)
    for module in ("long_limits", "http"):
        monkeypatch.setattr(f"bot.discord_ui.kit.{module}.LONG_WINDOW", 0.1)
    limits.emojis.seconds = 2
    async with in_this_process(loopback, settings):
        await until(lambda: len(loopback.backend.application_emojis) == len(SUBJECTS), 60)
    assert (sent(loopback, "POST", "emojis"), dict(loopback.counts)) == (len(SUBJECTS), {})


async def test_a_start_is_not_held_up_by_taking_the_last_command_sync(loopback, limits, settings):
    limits.command_syncs.requests = 1
    async with in_this_process(loopback, settings):
        assert loopback.backend.commands[None]


async def test_commands_that_a_limit_refused_are_sent_when_it_ends(loopback, settings, monkeypatch):
    monkeypatch.setattr("bot.discord_ui.kit.http.LONGEST_WAIT", 0.1)
    refusals = [rate_limited(0.5)]
    loopback.interfere = lambda r: refusals.pop() if refusals and r.method == "PUT" else None
    async with in_this_process(loopback, settings):
        await until(lambda: loopback.backend.commands.get(None))
    assert sent(loopback, "PUT", "commands") == 2


async def test_the_doctor_is_not_held_up_by_taking_a_buckets_last_request(
    kinotoyon, loopback, limits
):
    assert (await kinotoyon("doctor", discord_token=TOKEN)).status == 0
    limits.other = Limit("other", len(loopback.requests), 60)
    assert (await promptly(kinotoyon("doctor", discord_token=TOKEN))).status == 0
    refused = await promptly(kinotoyon("doctor", discord_token=TOKEN))
    assert "try again in 1 min" in refused.out
