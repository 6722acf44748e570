"""Clicks as Discord takes them: only on what the message offers at that moment."""

import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.components import walk_components


def offers(backend, message, custom_id):
    """Whether the message still exists, and has an enabled button or menu with this id."""
    stored = backend.messages.get(message.channel_id, {}).get(message.id)
    return bool(stored) and any(
        part.get("custom_id") == custom_id and not part.get("disabled")
        for part in walk_components(stored.components)
    )


def send_click(env, member, message, custom_id):
    """Click on SimCord without waiting for the bot."""
    return delayed_click(env, member, message, custom_id)()


def delayed_click(env, member, message, custom_id):
    """Have Discord accept a click now. Gives a function that delivers it to the bot.

    The three seconds for its answer run from now.
    """
    assert offers(env.backend, message, custom_id), f"Discord would refuse {custom_id}"
    assert env.backend.get_message(message.channel_id, message.id).visible_to(member.id)
    return _interaction(env, member, message, custom_id)


def forge_click(env, member, message, custom_id):
    """A click that Discord would refuse. Only for showing that the bot withstands it too."""
    return _interaction(env, member, message, custom_id)()


def _interaction(env, member, message, custom_id):
    stored = env.backend.get_message(message.channel_id, message.id)
    record, payload = interactions.base_payload(
        env.backend,
        type=3,
        channel_id=stored.channel_id,
        guild_id=member.guild.id,
        user_id=member.id,
        data={"custom_id": custom_id, "component_type": 2},
    )
    record.source_message_id = stored.id
    payload["message"] = dict(serializers.message_payload(env.backend, stored))

    def deliver():
        env.backend.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(env, record)

    return deliver
