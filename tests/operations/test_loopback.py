"""The loopback Discord is as strict as the other tests and the soak take it to be."""

import asyncio

import aiohttp
import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, OverwriteType

from tests.support.locked_threads import set_thread
from tests.support.loopback import REFUSED, TOKEN, until
from tests.support.loopback_http import Unanswered
from tests.support.loopback_limits import RateLimits

HELLO = {"content": "hello"}
BUTTONS = [
    {"type": 2, "style": 1, "label": "On", "custom_id": "on"},
    {"type": 2, "style": 1, "label": "Off", "custom_id": "off", "disabled": True},
]


class Caller:
    """Makes a bot's requests by hand."""

    def __init__(self, loopback, session):
        self.loopback, self.session, self.backend = loopback, session, loopback.backend
        self.channel = loopback.new_channel()
        self.user = loopback.new_member(self.channel, "Aoi")
        self.posts = f"/channels/{self.channel.id}/messages"
        row = {"type": 1, "components": BUTTONS}
        bot_id = self.backend.bot_user.id
        self.message = self.backend.create_message(self.channel.id, bot_id, components=[row])

    async def __call__(self, method, path, body=None):
        url = f"http://127.0.0.1:{self.loopback.port}/api/v10{path}"
        async with self.session.request(method, url, json=body) as response:
            is_json = response.content_type == "application/json"
            return response.status, response.headers, await response.json() if is_json else None

    def click(self, custom_id="on"):
        return self.loopback.click(self.user, self.message, custom_id)

    async def webhook(self):
        """Defer a new click, and give the path of its token."""
        answer = self.click()
        *_, click = self.backend.interactions.values()
        await self("POST", f"/interactions/{click.id}/{click.token}/callback", {"type": 6})
        assert await answer
        return f"/webhooks/{self.backend.application_id}/{click.token}"

    def posted(self):
        return [message.content for message in self.loopback.messages(self.channel)[1:]]


@pytest.fixture
async def call(loopback):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:
        yield Caller(loopback, session)


@pytest.fixture
def limits(loopback):
    """With windows so long that none closes during a test."""
    loopback.limits = limits = RateLimits(loopback.backend)
    for limit in (limits.overall, limits.token, *limits.channel.values()):
        limit.seconds = 600
    return limits


async def test_a_click_on_a_missing_disabled_or_deleted_button_never_reaches_the_bot(call):
    answers = [call.click("missing"), call.click("off")]
    call.backend.delete_message(call.channel.id, call.message.id)
    assert [await answer for answer in (*answers, call.click())] == [REFUSED] * 3
    assert not call.backend.interactions


async def test_a_follow_up_needs_its_original(call):
    webhook = await call.webhook()
    assert (await call("POST", webhook, HELLO))[0] == 200
    await call("DELETE", f"{webhook}/messages/@original")
    status, _, body = await call("POST", webhook, HELLO)
    assert (status, body["code"]) == (404, 10008)


@pytest.mark.parametrize(("letter", "status"), [("a", 200), ("あ", 500)])
async def test_size_is_counted_in_bytes(call, loopback, letter, status):
    body = {"flags": 1 << 15, "components": [{"type": 10, "content": letter * 2700}]}
    assert (await call("POST", call.posts, body))[0] == status
    assert loopback.counts["oversized payloads"] == (status == 500)


@pytest.mark.parametrize(("enforced", "posts"), [(True, 1), (False, 2)])
async def test_an_enforced_nonce_posts_once(call, enforced, posts):
    body = {**HELLO, "nonce": "7", "enforce_nonce": enforced}
    ids = {(await call("POST", call.posts, body))[2]["id"] for _ in range(2)}
    assert len(ids) == len(call.posted()) == posts


async def test_a_private_thread_is_closed_to_a_bot_that_is_not_in_it(call):
    private = ChannelType.PRIVATE_THREAD
    thread = call.backend.create_thread(call.channel.id, "ours", call.user.id, type=private)
    status, _, body = await call("POST", f"/channels/{thread.id}/messages", HELLO)
    assert (status, body["code"]) == (403, 50001)
    call.backend.add_thread_member(thread.id, call.backend.bot_user.id)
    assert (await call("POST", f"/channels/{thread.id}/messages", HELLO))[0] == 200


async def test_a_locked_thread_takes_no_clicks_and_no_posts_without_manage_threads(call):
    backend, bot_id = call.backend, call.backend.bot_user.id
    thread = backend.create_thread(call.channel.id, "ours", call.user.id)
    call.message = backend.create_message(thread.id, bot_id, components=call.message.components)
    set_thread(backend, thread, locked=True)
    assert await call.click() is REFUSED
    assert (await call("POST", f"/channels/{thread.id}/messages", HELLO))[0] == 200
    denied = discord.Permissions(manage_threads=True).value
    backend.set_overwrite(call.channel.id, Overwrite(bot_id, OverwriteType.MEMBER, deny=denied))
    status, _, body = await call("POST", f"/channels/{thread.id}/messages", HELLO)
    assert (status, body["code"]) == (403, 160005)


@pytest.mark.usefixtures("limits")
async def test_a_token_and_a_channel_each_take_five_requests(call):
    for path in (await call.webhook(), call.posts):
        responses = [await call("POST", path, HELLO) for _ in range(6)]
        assert [status for status, _, _ in responses] == [200] * 5 + [429]
        assert "".join(h["X-RateLimit-Remaining"] for _, h, _ in responses) == "432100"
        assert responses[-1][1]["X-RateLimit-Scope"] == "user"
    assert (await call("PATCH", f"{call.posts}/{call.message.id}", HELLO))[0] == 200


@pytest.mark.usefixtures("limits")
async def test_every_route_describes_its_bucket(call):
    application = f"/applications/{call.backend.application_id}"
    responses = [
        await call("POST", f"/channels/{call.channel.id}/threads", {"name": "a", "type": 11}),
        await call("POST", f"{application}/emojis", {"name": "ab", "image": "data:,"}),
        await call("PUT", f"{application}/commands", []),
        await call("GET", "/users/@me"),
    ]
    windows = [round(float(headers["X-RateLimit-Reset-After"])) for _, headers, _ in responses]
    assert windows == [300, 3600, 60, 60]


@pytest.mark.usefixtures("limits")
async def test_follow_ups_share_a_limit_of_which_the_headers_give_no_warning(call):
    responses = [await call("POST", await call.webhook(), HELLO) for _ in range(31)]
    assert [status for status, _, _ in responses] == [200] * 30 + [429]
    headers = responses[-1][1]
    assert (headers["X-RateLimit-Scope"], headers["X-RateLimit-Remaining"]) == ("shared", "4")


@pytest.mark.usefixtures("limits")
async def test_the_global_limit_spares_interactions(call):
    responses = [await call("GET", "/users/@me") for _ in range(51)]
    assert [status for status, _, _ in responses] == [200] * 50 + [429]
    assert responses[-1][1]["X-RateLimit-Global"] == "true"
    assert (await call("POST", await call.webhook(), HELLO))[0] == 200


@pytest.mark.usefixtures("limits")
async def test_an_old_message_takes_few_edits(call):
    call.message.timestamp = call.backend.iso_after(-3601)
    responses = [await call("PATCH", f"{call.posts}/{call.message.id}", HELLO) for _ in range(4)]
    assert [status for status, _, _ in responses] == [200] * 3 + [429]
    assert responses[-1][2]["code"] == 30046


async def test_latency_reorders_requests(call, loopback):
    loopback.latency = (0.05, 0.1)
    await asyncio.gather(*(call("POST", call.posts, {"content": str(n)}) for n in range(20)))
    sent = [request.body["content"] for request in loopback.requests]
    assert call.posted() != sent
    assert sorted(call.posted()) == sorted(sent)


@pytest.mark.parametrize("outcome", [None, Unanswered(applied_after=0.01)])
async def test_a_held_request_takes_effect_after_the_bot_has_hung_up(call, loopback, outcome):
    released = asyncio.Event()

    async def hold(_request):
        await released.wait()
        return outcome

    loopback.interfere = hold
    request = asyncio.create_task(call("POST", call.posts, HELLO))
    await until(lambda: loopback.requests)
    request.cancel()
    await call.session.close()
    assert not call.posted()
    released.set()
    await until(call.posted)


async def test_outages_and_bans_refuse_everything_until_they_end(call, loopback):
    webhook = await call.webhook()
    with loopback.outage():
        assert (await call("POST", webhook, HELLO))[0] == 503
    with loopback.ban(60):
        status, headers, body = await call("POST", webhook, HELLO)
        assert (status, body, "Via" in headers, "Retry-After" in headers) == (429, None, 0, 1)
    with loopback.global_limit(60):
        assert (await call("POST", call.posts, HELLO))[2]["global"]
        assert (await call("POST", webhook, HELLO))[0] == 200
    assert call.posted() == ["hello"]


async def test_an_unavailable_server_is_announced_and_sends_no_clicks(call, loopback):
    gateway = loopback.gateway
    async with call.session.ws_connect(f"ws://127.0.0.1:{loopback.port}/gateway") as socket:
        await socket.send_json({"op": 2, "d": {"token": TOKEN, "intents": 1}})
        await until(gateway.connected)
        with gateway.unavailable(call.channel.guild_id):
            assert await call.click() is REFUSED
        events = [await socket.receive_json() for _ in range(5)]
    seen = [(event["t"], event["d"]["unavailable"]) for event in events[3:]]
    assert seen == [("GUILD_DELETE", True), ("GUILD_CREATE", False)]


async def test_a_user_install_gets_five_follow_ups_and_no_channel(call, loopback):
    user = loopback.new_installer("Ren")
    channel = loopback.new_channel_without_bot(user)
    command = {"name": "hello", "integration_types": [1], "contexts": [0]}
    commands = f"/applications/{call.backend.application_id}/commands"
    assert (await call("PUT", commands, [command]))[0] == 200
    everyone = call.backend.guilds[channel.guild_id].roles[channel.guild_id]
    everyone.permissions &= ~discord.Permissions(use_external_apps=True).value
    answer = loopback.slash(user, channel, "hello")
    *_, used = call.backend.interactions.values()
    await call("POST", f"/interactions/{used.id}/{used.token}/callback", {"type": 4, "data": HELLO})
    assert await answer
    webhook = f"/webhooks/{call.backend.application_id}/{used.token}"
    assert [(await call("POST", webhook, HELLO))[0] for _ in range(6)] == [200] * 5 + [400]
    assert (len(loopback.messages(channel, user)), loopback.messages(channel)) == (6, [])
    assert (await call("POST", f"/channels/{channel.id}/messages", HELLO))[0] == 403
    assert (await call("GET", f"/guilds/{channel.guild_id}"))[0] == 404
    loopback.installs.portal.remove(1)
    assert (await call("PUT", commands, [command]))[0] == 400
