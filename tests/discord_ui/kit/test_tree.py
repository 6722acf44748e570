from tests.support.server import text


async def test_a_refused_command_is_answered_privately_and_is_no_error(server):
    answer = await server.member("Aoi").slash(server.channel, "table leave")
    assert (answer.ephemeral, "no table here" in text(answer)) == (True, True)
    assert server.env.errors == []


async def test_a_command_that_the_bot_no_longer_has_is_answered(server):
    server.errors_expected = True
    server.client.tree.remove_command("table")
    answer = await server.member("Aoi").slash(server.channel, "table hand")
    assert "Something went wrong" in text(answer)
    assert len(server.env.errors) == 1


async def test_commands_pass_through_the_trees_own_check(server):
    checked = []

    async def check(interaction):
        checked.append(interaction.command.name)
        return True

    server.client.tree.interaction_check = check
    await server.member("Aoi").slash(server.channel, "help")
    assert checked == ["help"]
