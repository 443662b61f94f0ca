"""The game's sides, places and actions, and the points on which the sources are silent."""

from typing import NamedTuple

from ejd.core.messages import Words, msg

TURNS = 9
ACTIONS_A_TURN = 3

SIDES = {"ohama": msg("Ohama"), "ohtomo": msg("Ohtomo")}
ENEMY = {"ohama": "ohtomo", "ohtomo": "ohama"}
CITIES = {"wakyo": msg("Wakyo"), "ootsu": msg("Ootsu")}

ACTIONS = {
    "march": msg("{side} marches"),
    "recruit": msg("{side} recruits"),
    "card": msg("{side} plays the card"),
    "card-march": msg("{side} gives up the card to march"),
    "card-recruit": msg("{side} gives up the card to recruit"),
}
CHITS = {
    "march": msg("March"),
    "recruit": msg("Recruit"),
    "card": msg("Play the card"),
    "card-march": msg("Give up card: march"),
    "card-recruit": msg("Give up card: recruit"),
}
FAULTS = {
    "second-card": msg("but this turn's card is already used"),
    "no-wakyo": msg("but does not hold Wakyo"),
}

CHECKLIST = {
    "leaders": msg("Place the leaders. Neither side has any other unit yet."),
    "cities": msg("Ohtomo holds Ootsu and Wakyo. Ohama raises his force at Kuwana."),
    "recruits": msg("Lay the recruits face down: their strength stays hidden until combat."),
    "deal": msg("Shuffle the 20 cards, deal 9 to each side, and put 2 away unseen."),
    "ohama-cards": msg("Ohama looks at his cards and assigns one to each turn."),
    "ohtomo-cards": msg("Ohtomo lays his out unseen, one for each turn."),
}

RULES = {
    "actions": msg(
        "March one force to an adjacent box, or recruit one unit in a recruiting box that you hold."
    ),
    "card": msg("One card a turn, played or given up. Playing it needs Wakyo at that moment."),
    "combat": msg(
        "In combat the smaller total retreats one box. It also loses one unit at 1:2, or two units at 1:3."
    ),
    "victory": msg("Eliminate the enemy leader to win. Ohama also wins by holding Wakyo and Ootsu."),
}


def turn_in_words(turn: int) -> Words:
    if turn > TURNS:
        return msg("After the last turn")
    return msg("Turn {turn}").fill(turn=turn) if turn else msg("Set-up")


class Setting(NamedTuple):
    """Until the owner chooses, the first choice is assumed."""

    topic: Words
    choices: dict[str, Words]


SETTINGS = {
    "tie": Setting(
        msg("Equal totals"),
        {
            "players": msg("the players decide"),
            "attacker": msg("the attacker retreats"),
            "defender": msg("the defender retreats"),
        },
    ),
    "zero": Setting(
        msg("Any strength against 0"),
        {
            "triple": msg("counts as triple"),
            "double": msg("counts as double"),
            "plain": msg("only forces a retreat"),
        },
    ),
    "giving-up": Setting(
        msg("Giving up a card"),
        {
            "needs-wakyo": msg("needs Wakyo"),
            "free": msg("does not need Wakyo"),
        },
    ),
    "cities": Setting(
        msg("Holding both cities"),
        {
            "at-once": msg("wins at once"),
            "at-end": msg("wins only after turn 9"),
        },
    ),
    "time": Setting(
        msg("No winner after turn 9"),
        {
            "ohtomo": msg("Ohtomo wins"),
            "players": msg("the players decide"),
        },
    ),
}
