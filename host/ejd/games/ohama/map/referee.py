"""The game's interface to the engine: the deal, each event, and the report's last section."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from ejd.charts.model import Chart
from ejd.core.messages import Words, listed, msg
from ejd.games.engine.event import Event
from ejd.games.engine.log import Line
from ejd.games.engine.refereed import LEVELS, Action, at_random
from ejd.games.engine.secret import Secret
from ejd.games.ohama.map.board import set_up
from ejd.games.ohama.map.messages import GIVES_WAY, closing, place, rule
from ejd.games.ohama.map.moves import MOVES, refusal
from ejd.games.ohama.map.opponent import computer, greedy
from ejd.games.ohama.map.resolution import Resolution
from ejd.games.ohama.map.rulings import carry_out
from ejd.games.ohama.map.scenario import DECK, Scenario
from ejd.games.ohama.map.scenario_reader import LIMITS, read_scenario
from ejd.games.ohama.map.settings import SETTINGS
from ejd.games.ohama.map.view import describe, editor_data
from ejd.games.ohama.map.war import War, rules_in_force
from ejd.games.ohama.rules.terms import SIDES, TURNS, turn_in_words

__all__ = ["OhamaMap"]

_MOVING_ON = ("march", "pass", "recruit", "remove", "ruling")
_INVENTED = msg("“{title}”: its map, counters and cards are invented, not the published game's")


@dataclass(frozen=True)
class OhamaMap(War, Secret):
    name = "ohama-map"
    kind = "ohama"
    title = msg("Ohama-no-miko on the map")
    sides = SIDES
    independent_events = ("assign", "plot", "unplot", "done")
    players = {"computer": computer, "greedy": greedy, "random": at_random}  # noqa: RUF012

    @classmethod
    def read_map(cls, fields: Mapping[str, Any]) -> Scenario:
        return read_scenario(fields)

    @classmethod
    def blank_map(cls, chart: Chart) -> dict[str, Any]:
        return editor_data()

    @classmethod
    def opening(cls, fields: Mapping[str, Any], rng: Random) -> dict[str, Any]:
        pools = {side: rng.sample(mix, len(mix)) for side, mix in read_scenario(fields).mix.items()}
        return {"map": fields, "deal": rng.sample(range(DECK), DECK), "pools": pools}

    def after(self, event: Event) -> tuple[Self, list[Line]]:
        if not self.scenario.boxes:
            return self._after_the_deal(event)
        kind = event.choice("type", [*MOVES, "settings", "ruling"])
        if kind == "settings":
            return self._after_settings(event)
        play = Resolution(replace(self, fight=None) if self.fight and kind in _MOVING_ON else self)
        if kind == "ruling":
            carry_out(play, event)
        else:
            MOVES[kind](play, event.choice("side", SIDES), event)
        return play.finish()

    def is_own_move(self, event: Mapping[str, Any]) -> bool:
        # Conceding a tie needs no consent. Claiming one does.
        claims_a_tie = event.get("type") == "tie" and event.get("loser") != event.get("side")
        return event.get("type") in tuple(MOVES) and not claims_a_tie

    def proposed(self, event: Event) -> Words:
        if event.text("type", LIMITS["name"]) == "tie":
            return GIVES_WAY.fill(side=SIDES[event.choice("loser", SIDES)])
        if "do" in event and event.whole("do") == "turn-up":
            words = msg("Reveal the units at {box}")
            return words.fill(box=place(self, event.choice("box", self.scenario.boxes)))
        return listed(line.words for line in self.after(event)[1])

    def stage(self) -> Words:
        return turn_in_words(self.turn)

    def describe(self) -> dict[str, Any]:
        return describe(self)

    def is_invented(self) -> bool:
        return self.scenario.invented

    def summary(self) -> list[Line]:
        return list(closing(self))

    def pause(self, action: Action) -> float:
        return 0.0 if self.plotting else 2.5 if self.fight else 1.2

    def _after_the_deal(self, event: Event) -> tuple[Self, list[Line]]:
        if "map" not in event:
            raise refusal(msg("Choose a scenario to play."))
        scenario = read_scenario(event.whole("map"))
        deal, shuffled = tuple(event.numbers("deal", 0, DECK - 1)), event.part("pools")
        pools = {side: tuple(shuffled.numbers(side, 0, LIMITS["strength"])) for side in SIDES}
        if sorted(deal) != list(range(DECK)) or any(
            sorted(pools[s]) != sorted(scenario.mix[s]) for s in SIDES
        ):
            raise refusal(msg("The order of the cards and counters does not match the scenario."))
        war = replace(
            self,
            scenario=scenario,
            computer=event.choice("computer", [*SIDES, None]) if "computer" in event else None,
            level=event.choice("level", LEVELS) if "level" in event else self.level,
            rules=rules_in_force(scenario.rules, {}),
            board=set_up(scenario),
            pools=pools,
            hands={"ohama": deal[:TURNS], "ohtomo": deal[TURNS : 2 * TURNS]},
            put_away=deal[2 * TURNS :],
        )
        words = _INVENTED if scenario.invented else msg("Scenario: “{title}”")
        lines = [Line(words.fill(title=scenario.title))]
        if war.computer:
            words = msg("The computer plays {side}")
            lines.append(Line(words.fill(side=SIDES[war.computer]), war.computer))
        return war, lines

    def _after_settings(self, event: Event) -> tuple[Self, list[Line]]:
        given = {key: event.choice(key, [*it.choices, None]) for key, it in SETTINGS.items() if key in event}
        if not given:
            raise refusal(msg("Choose a setting to change."))
        if self.task and self.task.force:
            raise refusal(msg("Finish this march or combat first."))
        settled = {**self.settled, **given}
        war = replace(self, settled=settled, rules=rules_in_force(self.scenario.rules, settled))
        return war, [rule(war, key) for key in given]
