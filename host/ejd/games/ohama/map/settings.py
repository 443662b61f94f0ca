"""Rules that no source gives: the keeper's, and those that need a map. The first choice is assumed."""

from ejd.core.messages import msg
from ejd.games.ohama.rules.terms import SETTINGS as KEEPERS_SETTINGS
from ejd.games.ohama.rules.terms import SIDES, Setting

__all__ = ["SETTINGS"]

SETTINGS = {
    "first": Setting(msg("Who acts first"), SIDES),
    "order": Setting(
        msg("Actions are carried out"),
        {
            "alternate": msg("alternately, one at a time"),
            "together": msg("all three of one side, then the other's"),
        },
    ),
    "chits": Setting(
        msg("A plot may contain"),
        {
            "repeats": msg("March or Recruit more than once"),
            "one-each": msg("one March, one Recruit and the card"),
        },
    ),
    "force": Setting(
        msg("A force that marches"),
        {
            "led": msg("needs a leader"),
            "any": msg("needs no leader"),
        },
    ),
    "passing": Setting(
        msg("A plotted march"),
        {
            "may": msg("may be skipped"),
            "must": msg("must be made"),
        },
    ),
    "holding": Setting(
        msg("A box that is left empty"),
        {
            "stays": msg("stays with its holder"),
            "lapses": msg("is held by nobody"),
        },
    ),
    "retreat": Setting(
        msg("A beaten force retreats"),
        {
            "away": msg("back the way it came, or away from the attack"),
            "any": msg("to any adjacent box free of the enemy"),
        },
    ),
    "trapped": Setting(
        msg("A force that cannot retreat"),
        {
            "eliminated": msg("is eliminated"),
            "stays": msg("stays, and the attacker goes back"),
        },
    ),
    "losses": Setting(
        msg("The units lost are"),
        {
            "weakest": msg("the weakest"),
            "strongest": msg("the strongest"),
        },
    ),
    "leaders": Setting(
        msg("Losses beyond a force's units"),
        {
            "fall": msg("eliminate its leaders, the prince last"),
            "spared": msg("are ignored"),
        },
    ),
    **KEEPERS_SETTINGS,
}
