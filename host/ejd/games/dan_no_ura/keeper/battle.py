"""The state of a battle, and what each event does to it. docs/dan-no-ura.md has the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ejd.charts.model import Chart
from ejd.charts.questions import Attack
from ejd.core.errors import EjdError
from ejd.core.fields import one_line
from ejd.core.messages import Words, msg
from ejd.games.dan_no_ura.rules import combat, messages, sequence, victory
from ejd.games.dan_no_ura.rules.combat import ON_CHART
from ejd.games.dan_no_ura.rules.fleets import ANTOKU, MOST_POINTS, SIZES, Fleets, Group, Roster, Row
from ejd.games.dan_no_ura.rules.sequence import END, ENEMY, SET_UP, SIDES, Moment
from ejd.games.engine.event import Event
from ejd.games.engine.game import Ending, Game, SlipWarning
from ejd.games.engine.log import Line, Mark

_LONGEST_NAME = 1000
_NONE_LEFT = msg("There is no {state} {name} left. If your board differs, correct the forces under Overrule.")
_NO_FIGHTING = msg("Nobody fights in this phase. Go on to arrows or melee first.")
_FLEETS_FIXED = msg("The fleets are fixed once the battle has begun. Start a new game for other units.")
_NO_ROW = msg("First choose which row of the panel Emperor Antoku uses.")
_ROW_HARMED = msg(
    "{name} has losses, which Antoku taking that row would erase. Correct them under Overrule first."
)


class Pick(NamedTuple):
    """One unit of a group."""

    key: str
    damaged: bool


@dataclass(frozen=True)
class DanNoUra(Game):
    name = "dan-no-ura"
    title = msg("The Battle of Dan-no-ura")
    sides = SIDES
    chart = "dan-no-ura"
    rules_version = 2
    independent_events = ("count", "mark")

    now: Moment = SET_UP
    fleets: Fleets = field(default_factory=Fleets)
    ships_through: int = 0
    values: Mapping[str, int | None] = field(default_factory=dict)  # points for one unit of each group
    marking: bool = False
    deeds: Mapping[tuple[Pick, str], int] = field(
        default_factory=dict
    )  # how many units moved, shot or fought this turn

    @classmethod
    def fits(cls, chart: Chart) -> bool:
        rows = {force: [unit.key for unit in chart.units_of(side)] for force, side in ON_CHART.items()}
        return all(force in keys and len(keys) < SIZES[force] for force, keys in rows.items())

    def taken_from(self, chart: Chart) -> dict[str, Any]:
        sides = {side: force for force, side in ON_CHART.items()}
        rows = [
            Row(unit.key, sides[unit.side], Words(one_line(unit.name), one_line(unit.name_ja or unit.name)))
            for unit in chart.units
        ]
        if self.now != SET_UP:  # After the set-up, a changed chart may only rename rows.
            names = {row.key: row.name for row in rows}
            rows = [row._replace(name=names.get(row.key, row.name)) for row in self.fleets.roster.rows]
        if tuple(rows) == self.fleets.roster.rows:
            return {}
        return {"rows": [{"key": row.key, "side": row.side, **row.name._asdict()} for row in rows]}

    def remembered(self) -> dict[str, Any]:
        roster = self.fleets.roster
        return {"antoku": roster.antoku_row, "points": dict(self.values), "marks": self.marking}

    def question(self, chart: Chart, declared: Event) -> Attack:
        picks = self._fighters(declared)
        groups = [self._group(pick) for pick in picks.values()]
        left, right = (chart.unit(group.row) for group in groups)
        if groups[0].key == ANTOKU:
            left = replace(left, name=groups[0].name.en, name_ja=groups[0].name.ja)
        damaged = [side for side, pick in picks.items() if pick.damaged]
        shooter = self.now.side if self.now.phase == "arrows" else None
        return combat.attack(chart, {"heike": left, "genji": right}, damaged, shooter)

    def after(self, event: Event) -> tuple[Self, list[Line]]:
        state = self._with_rows(event) if "rows" in event else self
        handlers = {
            "settings": state._after_settings,
            "phase": state._after_phase,
            "roll": state._after_roll,
            "mark": state._after_mark,
            "through": state._after_ships_through,
            "count": state._after_count,
        }
        return handlers[event.choice("type", handlers)](event)

    def counted(self, tap: Event) -> dict[str, Any]:
        key = tap.choice("unit", self.fleets.roster.groups)
        count = self.fleets.count(key)
        harm = {"damaged": count.damaged, "eliminated": count.eliminated}
        harm[tap.choice("condition", harm)] += tap.number("by", -1, 1)
        return {"type": "count", "unit": key, **harm}

    def warning_before(self, event: Event) -> SlipWarning | None:
        if not self.marking:  # Then the moves are on the players' board alone.
            return None
        has_moved = any(
            count and deed == "moved" and self._group(pick).side == self.now.side
            for (pick, deed), count in self.deeds.items()
        )
        return None if has_moved else sequence.warning_before_leaving(self.now, event)

    def stage(self) -> Words:
        return sequence.stage(self.now)

    def turn_number(self) -> int | None:
        return self.now.turn if self.now.side else None

    def points(self, side: str) -> int | None:
        """For the enemies that this side has destroyed; None while one of their values is unknown."""
        total = 0
        for group in self.fleets.groups(ENEMY[side]):
            lost, value = self.fleets.count(group.key).eliminated, self.values.get(group.key)
            if lost and value is None:
                return None
            total += lost * (value or 0)
        return total

    def endings(self) -> list[Ending]:
        fleets = self.fleets
        antoku_lost = ANTOKU in fleets.roster.groups and fleets.count(ANTOKU).eliminated > 0
        afloat = SIZES["genji"] if self.now == SET_UP else fleets.afloat("genji")
        return victory.endings(
            antoku_lost, self.ships_through, afloat, self._score() if self.now == END else None
        )

    def summary(self) -> list[Line]:
        groups = [(group, self.fleets.count(key)) for key, group in self.fleets.roster.groups.items()]
        return messages.summary(groups, self.ships_through, self._score())

    def describe(self) -> dict[str, Any]:
        def deeds(pick: Pick) -> dict[str, int]:
            return {deed: self._acted(pick, deed) for deed in messages.DEEDS}

        groups = [
            {
                **group._asdict(),
                **self.fleets.count(key)._asdict(),
                "value": self.values.get(key),
                "marks": {"healthy": deeds(Pick(key, False)), "damaged": deeds(Pick(key, True))},
            }
            for key, group in self.fleets.roster.groups.items()
        ]
        return {
            **sequence.describe(self.now),
            "groups": groups,
            "forces": {
                side: {"size": size, "afloat": self.fleets.afloat(side), "points": self.points(side)}
                for side, size in SIZES.items()
            },
            "antoku": self.fleets.roster.antoku_row,
            "antoku_rows": {
                row: self.fleets.free_for_antoku(row) for row in self.fleets.roster.rows_for_antoku
            },
            "words": messages.LABELS,
            "ships_through": self.ships_through,
            "marking": self.marking,
        }

    def _group(self, pick: Pick) -> Group:
        return self.fleets.roster.groups[pick.key]

    def _acted(self, pick: Pick, deed: str) -> int:
        return min(self.deeds.get((pick, deed), 0), self.fleets.present(*pick))

    def _score(self) -> dict[str, int | None]:
        return {side: self.points(side) for side in SIDES}

    def _pick(self, event: Event, *sides: str) -> Pick:
        keys = [group.key for side in sides for group in self.fleets.groups(side)]
        pick = Pick(event.choice("unit", keys), event.flag("damaged"))
        if not self.fleets.present(*pick):
            state = messages.STATES["damaged" if pick.damaged else "healthy"]
            raise EjdError(_NONE_LEFT.fill(state=state, name=self._group(pick).name))
        return pick

    def _fighters(self, declared: Event) -> dict[str, Pick]:
        if self.now.phase not in ("arrows", "melee"):
            raise EjdError(_NO_FIGHTING)
        return {side: self._pick(declared.part(side), side) for side in SIDES}

    def _with_roster(self, roster: Roster) -> Self:
        return replace(self, fleets=replace(self.fleets, roster=roster))

    def _with_rows(self, event: Event) -> Self:
        rows = tuple(
            Row(
                row.text("key", _LONGEST_NAME),
                row.choice("side", SIDES),
                Words(row.text("en", _LONGEST_NAME), row.text("ja", _LONGEST_NAME)),
            )
            for row in event.parts("rows")
        )
        if self.now != SET_UP and [row[:2] for row in rows] != [row[:2] for row in self.fleets.roster.rows]:
            raise EjdError(_FLEETS_FIXED)
        antoku_row = self.fleets.roster.antoku_row
        return self._with_roster(
            Roster(rows, antoku_row if any(row.key == antoku_row for row in rows) else None)
        )

    def _after_settings(self, event: Event) -> tuple[Self, list[Line]]:
        state, roster, lines = self, self.fleets.roster, []
        if "antoku" in event:
            row = event.choice("antoku", [*roster.rows_for_antoku, *([None] if self.now == SET_UP else [])])
            if row and self.rules_version > 1 and not self.fleets.free_for_antoku(row):
                raise EjdError(_ROW_HARMED.fill(name=roster.groups[row].name))
            state = state._with_roster(Roster(roster.rows, row))
            words = msg("Antoku fights with the row of {row}")
            marks: tuple[Mark, ...] = () if self.now == SET_UP else ("overruled",)
            lines += [
                Line(words.fill(row=r.name), "heike", marks, key=ANTOKU) for r in roster.rows if r.key == row
            ]
        if "points" in event:
            given = event.part("points")
            for key, group in state.fleets.roster.groups.items():
                if key in given:
                    value = given.number_or_none(key, 0, MOST_POINTS)
                    state = replace(state, values={**state.values, key: value})
                    words = msg("Points for {name}: {value}")
                    text = words.fill(name=group.name, value="?" if value is None else value)
                    lines.append(Line(text, group.side, minor=value is None, key=f"points {key}"))
        if "marks" in event:
            state = replace(state, marking=event.flag("marks"))
            words = (
                msg("Units that have acted are marked")
                if state.marking
                else msg("Units that have acted are not marked")
            )
            lines.append(Line(words, minor=True))
        return state, lines or [messages.SETTINGS_CHANGED]

    def _after_phase(self, event: Event) -> tuple[Self, list[Line]]:
        then, line = sequence.after_phase(self.now, event)
        if self.fleets.roster.antoku_row is None:
            raise EjdError(_NO_ROW)
        return replace(self, now=then, deeds=self.deeds if then.turn == self.now.turn else {}), [line]

    def _after_roll(self, event: Event) -> tuple[Self, list[Line]]:
        picks, verdict = self._fighters(event.part("declared")), event.whole("verdict")
        effects = combat.effects(verdict)
        fleets = self.fleets
        for side, pick in picks.items():
            fleets = fleets.after(*pick, effects[side])

        acting = str(self.now.side)
        deeds = dict(self.deeds)
        if effects[acting] != "eliminated":
            survivor = Pick(picks[acting].key, picks[acting].damaged or effects[acting] == "damaged")
            deed = "shot" if verdict["arrows"] else "fought"
            deeds[survivor, deed] = self._acted(survivor, deed) + 1

        fighters = {side: (self._group(pick).name, pick.damaged) for side, pick in picks.items()}
        line = combat.log_line(acting, fighters, verdict, event.flag("afterwards"))
        return replace(self, fleets=fleets, deeds=deeds), [line]

    def _after_mark(self, event: Event) -> tuple[Self, list[Line]]:
        pick, deed = self._pick(event, *SIDES), event.choice("deed", messages.DEEDS)
        # Count up and wrap round to 0, so that one control both sets and clears.
        count = (self._acted(pick, deed) + 1) % (self.fleets.present(*pick) + 1)
        name = messages.unit(self._group(pick), pick.damaged)
        words = msg("{name}: {count} {deed}")
        line = Line(words.fill(name=name, count=count, deed=messages.DEEDS[deed]), minor=True)
        return replace(self, deeds={**self.deeds, (pick, deed): count}), [line]

    def _after_ships_through(self, event: Event) -> tuple[Self, list[Line]]:
        count = event.number("count", 0, SIZES["genji"])
        regular = count == self.ships_through + 1 and self.now[1:] == ("genji", "move")
        line = Line(messages.ships_through(count), "genji", () if regular else ("overruled",))
        return replace(self, ships_through=count), [line]

    def _after_count(self, event: Event) -> tuple[Self, list[Line]]:
        group = self.fleets.roster.groups[event.choice("unit", self.fleets.roster.groups)]
        harm = (event.number(state, 0, group.size) for state in ("damaged", "eliminated"))
        fleets = self.fleets.with_count(group.key, *harm)
        line = Line(messages.condition(group, fleets.count(group.key)), group.side, ("overruled",))
        return replace(self, fleets=fleets), [line]


@dataclass(frozen=True)
class _FirstRules(DanNoUra):
    """Antoku could take the row of a leader that had been harmed."""

    rules_version = 1


DanNoUra.earlier_rules = {1: _FirstRules}
