"""What a player can do."""

from dataclasses import dataclass

from bot.rules.toyon.cards import Call, Card


@dataclass(frozen=True, slots=True)
class Play:
    card: Card
    call: Call | None = None


@dataclass(frozen=True, slots=True)
class Draw:
    pass


@dataclass(frozen=True, slots=True)
class Keep:
    """End the turn without playing the card just drawn."""


@dataclass(frozen=True, slots=True)
class Claim:
    """Take an Agari, Direct or Kaeshi. The state decides which, so a late click still counts."""


@dataclass(frozen=True, slots=True)
class Pass:
    pass


Action = Play | Draw | Keep | Claim | Pass
