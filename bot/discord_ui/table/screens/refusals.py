"""Why a click or a command changed nothing, in words."""

import discord

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.reply import in_words
from bot.locales import N_, Language
from bot.rules import contract
from bot.tables import refusals

_REASONS: dict[type[contract.Refusal], str] = {
    contract.NotYourTurn: N_("It isn't your turn."),
    contract.WrongQuestion: N_("That isn't what you are being asked now."),
    contract.NotInHand: N_("You don't hold that card."),
    refusals.NoTable: N_(
        "That table has closed. Open one with `/kinotake start` or `/toyon start`."
    ),
    refusals.NotSeated: N_("You don't have a seat at this table, but you are welcome to watch."),
    refusals.NotHost: N_("Only the host can do that."),
    refusals.TableFull: N_("The table is full."),
    refusals.AlreadyStarted: N_("The match has already started."),
    refusals.NotStarted: N_("The cards haven't been dealt yet. The host presses Start."),
    refusals.PlayHasStopped: N_("The match has been stopped."),
    refusals.NoSuchLength: N_("A match can't be that length."),
    refusals.Stale: N_("That button was out of date, so nothing changed. This is your hand now."),
    refusals.PicksChanged: N_(
        "Your selection changed as you pressed, so nothing was played. Check it and press again."
    ),
}
_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
}


@in_words.register
def explain(refusal: contract.Refusal, _: Language) -> str:
    if type(refusal) in _REASONS:
        return _(_REASONS[type(refusal)])
    reasons = filter(None, (game.explain(refusal, _) for game in GAME_UIS.values()))
    return next(reasons, _(_REASONS[contract.WrongQuestion]))


def cannot_post(interaction: discord.Interaction, _: Language) -> str | None:
    """What keeps the bot from posting in this channel. Interactions arrive regardless."""
    channel = interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked:
        return _("This thread is locked, so I can't keep a table in it.")
    needed = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
    granted = interaction.app_permissions
    missing = [f"**{_(_PERMISSIONS[name])}**" for name in needed if not getattr(granted, name)]
    if not missing:
        return None
    return _(
        "I need {permissions} in this channel to keep a table here. Please ask a moderator.",
        permissions=_(", ").join(missing),
    )
