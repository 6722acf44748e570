from tests.support.birthdays import message_of
from tests.support.players import seat
from tests.support.server import buttons, labels, text


async def test_birthdays_added_from_the_lobby_are_played_and_then_fixed_for_the_match(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)

    async def my_birthdays(message):
        (button,) = (one for one in buttons(message) if one["label"] == "My birthdays")
        return await aoi.click(message, button)

    shown = await my_birthdays(await aoi.options())
    form = await aoi.member.click(message_of(shown), label=labels(shown)[0])
    preview = await aoi.member.submit_modal(form, {"lines": "Miku 8/31"})
    await aoi.member.click(message_of(preview), label="Import")
    await aoi.press("lobby.start")
    more = await aoi.more()
    before = text(await my_birthdays(more))
    assert "Miku" in before

    await aoi.member.slash(server.channel, "toyon roster remove", name="Miku")
    await aoi.member.slash(server.channel, "toyon roster add", name="Rin", birthday="12/27")
    assert text(await my_birthdays(more)) == before
