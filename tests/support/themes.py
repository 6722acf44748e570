"""Making a theme as a member would, and changing the settings and the rules that go with it."""

from simcord.results import ResponseMessage

from bot.league import themes
from bot.rosters.export import export
from tests.support.birthdays import characters, message_of
from tests.support.server import menus


async def store_theme(server, member):
    """Heroes, as `make_theme` would leave it, without starting a process to read a file."""
    author = {"author_id": member.id, "author_name": member.name}
    async with server.client.database.write() as session:
        await themes.create(session, server.guild.id, "Heroes", characters(60, "hero {}"), **author)


async def make_theme(server, member, name="Heroes", birthdays=None):
    file = ("list.csv", export(birthdays or characters(60, "hero {}")))
    preview = await member.slash(server.channel, "toyon theme create", name=name, file=file)
    return await member.click(message_of(preview), label="Import")


async def choose(member, message, route, label):
    """Pick by its label from the menu whose `custom_id` begins so."""
    menu = next(one for one in menus(message) if one["custom_id"].startswith(route))
    value = next(one["value"] for one in menu["options"] if one["label"] == label)
    return await member.select(message, [value], custom_id=menu["custom_id"])


async def choose_option(player, route, label):
    """Open the lobby's Options, and pick from a menu there."""
    options = ResponseMessage(player.server.env, await player.options())
    return await choose(player.member, options, route, label)


async def choose_theme(player, label):
    return await choose_option(player, "lobby.theme", label)


async def rules_settings(server, manager):
    shown = await manager.slash(server.channel, "settings")
    await manager.click(message_of(shown), label="Rules and themes")
    return message_of(shown)


async def set_house_rules(host, *changed, **values):
    form = await host.option("lobby.rules")
    return await host.member.submit_modal(form, {"changed": list(changed), **values})
