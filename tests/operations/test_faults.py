"""A match over real HTTP and WebSocket, so that discord.py's own retries and resuming take part."""

import socket

import aiohttp
import pytest

from bot.operations.monitor import monitored
from tests.support.loopback import failure, rate_limited, until
from tests.support.loopback_players import Party
from tests.support.loopback_process import in_this_process
from tests.support.server import text

pytestmark = pytest.mark.usefixtures("migrated")


@pytest.fixture
async def client(loopback, settings, caplog):
    async with in_this_process(loopback, settings) as client:
        yield client
    assert not [r for r in caplog.get_records("call") if r.levelname == "ERROR"]


@pytest.fixture
async def party(loopback, client, database_url):
    party = await Party(loopback).start("kinotake", rounds=3)
    yield party
    assert await party.witness.discrepancies(database_url) == (set(), set())


def refuse_each_once(loopback, response):
    """Refuse the first try of every request. Gives the set of those refused so far."""
    tried = set()

    def interfere(request):
        if (request.method, request.path) not in tried:
            tried.add((request.method, request.path))
            return response()
        return None

    loopback.interfere = interfere
    return tried


@pytest.mark.parametrize(
    "response",
    [lambda: rate_limited(0.05), lambda: rate_limited(0.05, globally=True), lambda: failure(502)],
    ids=["429", "global 429", "502"],
)
async def test_a_move_is_answered_and_shown_when_every_request_fails_once(party, response):
    move, before = await party.ready_move(), text(party.table)
    refused = refuse_each_once(party.loopback, response)
    assert await party.click(*move)
    await until(lambda: text(party.table) != before)
    assert (len(party.witness.acknowledged), len(refused) > 2) == (1, True)


async def test_an_answer_that_got_through_before_a_502_is_not_a_second_move(party):
    loopback, move = party.loopback, await party.ready_move()

    def lose_the_response(request):
        if "callback" not in request.path:
            return None
        loopback.interfere = lambda request: None
        loopback.dispatch(request)
        return failure(502)

    loopback.interfere = lose_the_response
    assert await party.click(*move)
    path = next(r.path for r in reversed(loopback.requests) if "callback" in r.path)
    await until(lambda: sum(request.path == path for request in loopback.requests) == 2)
    await party.play(1)
    assert len(party.witness.acknowledged) == 2


@pytest.mark.parametrize("interruption", ["cut", "ask_to_reconnect"])
async def test_a_click_made_while_the_gateway_is_down_is_played_on_resuming(party, interruption):
    gateway, move = party.loopback.gateway, await party.ready_move()
    getattr(gateway, interruption)()
    assert await party.click(*move)
    await party.play(1)
    assert (gateway.identified, gateway.resumed, len(party.witness.acknowledged)) == (1, 1, 2)


async def test_play_goes_on_in_a_new_gateway_session(party):
    gateway = party.loopback.gateway
    gateway.invalidate()
    await until(gateway.connected)
    await party.play(2)
    assert (gateway.identified, len(party.witness.acknowledged)) == (2, 2)


async def test_health_follows_the_gateway_and_metrics_follow_play(party, client):
    with socket.create_server(("127.0.0.1", 0)) as free:
        client.settings.metrics_port = port = free.getsockname()[1]

    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
            return response.status, await response.text()

    async def figures():
        lines = (await get("/metrics"))[1].splitlines()
        return {line.split()[0]: float(line.split()[1]) for line in lines if line[:4] == "kino"}

    async with monitored(client):
        before = await figures()
        await party.play(1)
        await party.ready_move()
        after = await figures()
        assert after["kinotoyon_live_tables"] == 1
        for name in ("kinotoyon_commit_seconds_count", "kinotoyon_click_latency_seconds_count"):
            assert after[name] > before[name]
        assert await get("/healthz") == (200, "ok\n")
        await client.get_shard(0).disconnect()
        assert await get("/healthz") == (503, "shard 0 is not connected to Discord\n")
