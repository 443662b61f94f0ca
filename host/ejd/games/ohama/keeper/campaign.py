"""The state of a campaign, and what each event does to it. docs/ohama.md has the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ejd.core.errors import EjdError
from ejd.core.messages import Words, as_typed, msg
from ejd.games.engine.event import Event
from ejd.games.engine.game import Ending, Game
from ejd.games.engine.log import Line, Mark, jump
from ejd.games.ohama.rules.card_and_victory import SLAIN, WITH_THE_CARD, lacks_wakyo, victories
from ejd.games.ohama.rules.combat import OUTCOMES, Outcome, resolve
from ejd.games.ohama.rules.terms import (
    ACTIONS,
    ACTIONS_A_TURN,
    CHECKLIST,
    CHITS,
    CITIES,
    ENEMY,
    FAULTS,
    RULES,
    SETTINGS,
    SIDES,
    TURNS,
    turn_in_words,
)

SET_UP, END = 0, TURNS + 1
STRONGEST = 99
_NO_FOURTH = msg("{side} has had three actions. Go on to the next turn.")
_LABELLED = msg("{topic}: {choice}")


class Action(NamedTuple):
    side: str
    kind: str
    fault: str | None = None
    allowed: bool = False  # by the players, despite its fault

    @property
    def stands(self) -> bool:
        return self.allowed or not self.fault


@dataclass(frozen=True)
class Ohama(Game):
    name = "ohama"
    title = msg("March of Ohama-no-miko")
    sides = SIDES
    independent_events = ("tick", "action", "city")

    turn: int = SET_UP
    ticked: frozenset[str] = frozenset()
    first: str | None = None
    settled: Mapping[str, str | None] = field(default_factory=dict)
    holders: Mapping[str, str | None] = field(default_factory=lambda: dict.fromkeys(CITIES, "ohtomo"))
    actions: tuple[Action, ...] = ()  # this turn's, as they were revealed
    fallen: frozenset[str] = frozenset()  # the sides whose leader is eliminated

    @property
    def rules(self) -> dict[str, str]:
        return {key: self.settled.get(key) or next(iter(each.choices)) for key, each in SETTINGS.items()}

    def remembered(self) -> dict[str, Any]:
        return {**self.settled, "first": self.first}

    def after(self, event: Event) -> tuple[Self, list[Line]]:
        handlers = {
            "settings": self._after_settings,
            "tick": self._after_tick,
            "turn": self._after_turn,
            "action": self._after_action,
            "allow": self._after_allowing,
            "city": self._after_city,
            "combat": self._after_combat,
            "leader": self._after_leader,
        }
        return handlers[event.choice("type", handlers)](event)

    def stage(self) -> Words:
        return turn_in_words(self.turn)

    def fault(self, side: str, kind: str) -> str | None:
        """What would be wrong with this action, were it carried out now."""
        if kind not in WITH_THE_CARD:
            return None
        if any(action.kind in WITH_THE_CARD for action in self._actions_of(side)):
            return "second-card"
        return "no-wakyo" if lacks_wakyo(side, kind, self.holders, self.rules) else None

    def card(self, side: str) -> str:
        """What has become of this turn's card."""
        tried = [action for action in self._actions_of(side) if action.kind in WITH_THE_CARD]
        used = next((action.kind for action in tried if action.stands), None)
        if used:
            return "played" if used == "card" else "given-up"
        return "blocked" if tried else "unused"

    def endings(self) -> list[Ending]:
        fallen = dict.fromkeys(self.fallen, ())
        return victories(fallen, self.holders, self.turn == END, self.rules, self._assumption_marks)

    def summary(self) -> list[Line]:
        return [*map(self._holding, CITIES), *map(self._rule, SETTINGS)]

    def describe(self) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "turns": TURNS,
            "actions_a_turn": ACTIONS_A_TURN,
            "checklist": [{"item": k, "words": v, "done": k in self.ticked} for k, v in CHECKLIST.items()],
            "first": self.first,
            "settings": [
                {"key": key, **setting._asdict(), "chosen": self.settled.get(key)}
                for key, setting in SETTINGS.items()
            ],
            "rules": self.rules,
            "holders": dict(self.holders),
            "actions": [action._asdict() for action in self.actions],
            "cards": {side: self.card(side) for side in SIDES},
            "faults": {side: {kind: self.fault(side, kind) for kind in ACTIONS} for side in SIDES},
            "words": {
                "stages": [turn_in_words(turn) for turn in range(END + 1)],
                "cities": CITIES,
                "actions": CHITS,
                "faults": FAULTS,
                "rules": RULES,
                "settings": {key: self._rule(key).words for key in SETTINGS},
            },
            "outcomes": [
                {"loser": it.loser, "losses": it.losses, "words": it.as_a_choice()} for it in OUTCOMES
            ],
        }

    def _actions_of(self, side: str) -> list[Action]:
        return [action for action in self.actions if action.side == side]

    def _assumption_marks(self, setting: str | None) -> tuple[Mark, ...]:
        return ("assumed",) if setting and not self.settled.get(setting) else ()

    def _rule(self, key: str) -> Line:
        topic, choices = SETTINGS[key]
        return Line(
            _LABELLED.fill(topic=topic, choice=choices[self.rules[key]]), marks=self._assumption_marks(key)
        )

    def _holding(self, city: str) -> Line:
        holder = self.holders[city]
        if not holder:
            return Line(msg("Nobody holds {city}").fill(city=CITIES[city]))
        words = msg("{side} holds {city}")
        return Line(words.fill(side=SIDES[holder], city=CITIES[city]), holder)

    def _check_turn_begun(self) -> None:
        if self.turn in (SET_UP, END):
            raise EjdError(msg("No turn is under way. Begin one first."))

    def _after_settings(self, event: Event) -> tuple[Self, list[Line]]:
        given = {
            key: event.choice(key, [*each.choices, None]) for key, each in SETTINGS.items() if key in event
        }
        state = replace(self, settled={**self.settled, **given})
        # The report ends with the rules in force, so only a change in mid-game is logged.
        lines = [replace(state._rule(key), minor=self.turn == SET_UP) for key in given]
        if "first" in event:
            state = replace(state, first=event.choice("first", [*SIDES, *([] if self.first else [None])]))
            if state.first:
                words = msg("{side} acts first").fill(side=SIDES[state.first])
                lines.append(Line(words, state.first, key="first"))
        return state, lines or [Line(msg("Settings changed"), minor=True)]

    def _after_tick(self, event: Event) -> tuple[Self, list[Line]]:
        item, done = event.choice("item", CHECKLIST), event.flag("done")
        words = as_typed("☑ {item}" if done else "☐ {item}").fill(item=CHECKLIST[item])
        ticked = self.ticked | {item} if done else self.ticked - {item}
        return replace(self, ticked=ticked), [Line(words, minor=True)]

    def _after_turn(self, event: Event) -> tuple[Self, list[Line]]:
        state = replace(self, turn=event.number("turn", SET_UP, END), actions=())
        if not self.first:
            raise EjdError(msg("First choose which side acts first. Check your rule sheet."))
        if state.turn != self.turn + 1:
            return state, [jump(self.stage(), state.stage())]
        if self.turn != SET_UP and any(len(self._actions_of(side)) < ACTIONS_A_TURN for side in SIDES):
            words = msg("{now} ended with actions unrecorded")
            return state, [Line(words.fill(now=self.stage()), marks=("overruled",))]
        return state, [Line(state.stage(), minor=True)]

    def _after_action(self, event: Event) -> tuple[Self, list[Line]]:
        self._check_turn_begun()
        side, kind = event.choice("side", SIDES), event.choice("action", ACTIONS)
        action = Action(side, kind, self.fault(side, kind))
        words = ACTIONS[kind].fill(side=SIDES[side])
        marks: tuple[Mark, ...] = ()
        if len(self._actions_of(side)) >= ACTIONS_A_TURN:
            if not event.flag("extra"):
                raise EjdError(_NO_FOURTH.fill(side=SIDES[side]))
            words, marks = (
                msg("{words}, as an extra action").fill(words=words),
                ("overruled",),
            )
        if action.fault:
            words = msg("{words}, {fault}").fill(words=words, fault=FAULTS[action.fault])
            marks += ("illegal",)
        if kind in ("card-march", "card-recruit") and action.fault == "no-wakyo":
            marks += self._assumption_marks("giving-up")
        return replace(self, actions=(*self.actions, action)), [Line(words, side, marks)]

    def _after_allowing(self, _: Event) -> tuple[Self, list[Line]]:
        if not self.actions or self.actions[-1].stands:
            raise EjdError(msg("The last action was not marked illegal, so there is nothing to allow."))
        action = self.actions[-1]._replace(allowed=True)
        words = ACTIONS[action.kind].fill(side=SIDES[action.side])
        line = Line(msg("Allowed: {told}").fill(told=words), action.side, ("overruled",))
        return replace(self, actions=(*self.actions[:-1], action)), [line]

    def _after_city(self, event: Event) -> tuple[Self, list[Line]]:
        city = event.choice("city", CITIES)
        state = replace(self, holders={**self.holders, city: event.choice("holder", [*SIDES, None])})
        return state, [state._holding(city)]

    def _after_combat(self, event: Event) -> tuple[Self, list[Line]]:
        self._check_turn_begun()
        attacker = event.choice("attacker", SIDES)
        strengths = {side: event.numbers(side, 0, STRONGEST) for side in SIDES}
        outcome = resolve({side: sum(units) for side, units in strengths.items()}, attacker, self.rules)
        marks = self._assumption_marks(outcome.setting)
        if "loser" in event:
            outcome, marks = (
                Outcome(event.choice("loser", [*SIDES, None]), event.number("losses", 0, 2)),
                ("overruled",),
            )
        elif not outcome.loser:
            raise EjdError(msg("The totals are equal. Check your rule sheet, and choose who retreats."))
        words = msg("{attacker} attacks, {attack} against {defence}: {outcome}").fill(
            attacker=SIDES[attacker],
            attack=_total(strengths[attacker]),
            defence=_total(strengths[ENEMY[attacker]]),
            outcome=outcome.in_words(),
        )
        return self, [Line(words, outcome.loser and ENEMY[outcome.loser], marks)]

    def _after_leader(self, event: Event) -> tuple[Self, list[Line]]:
        self._check_turn_begun()
        side = event.choice("side", SIDES)
        words = SLAIN.fill(side=SIDES[side])
        return replace(self, fallen=self.fallen | {side}), [Line(words, ENEMY[side])]


def _total(strengths: list[int]) -> str:
    return str(sum(strengths)) + (f" ({'+'.join(map(str, strengths))})" if len(strengths) > 1 else "")
