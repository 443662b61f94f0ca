"""Makes each likely slip in simulation, and follows a guide's checks to see where they stop."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from hardware.pcb.board import Board
from hardware.pcb.circuit import Circuit
from hardware.spice.bench import Conditions, node, values
from hardware.spice.checklists import Checklist
from hardware.spice.meter import Check, Probe, Range
from hardware.spice.readings import REGULATOR_VOLTS, THRESHOLD_VOLTS

__all__ = [
    "Finding",
    "Slip",
    "check_findings",
    "check_sound_build",
    "diagnose",
    "shared_beeps",
    "slips",
    "summary",
]

POLARISED = ("BT", "D", "Q", "U")
LOOK_ALIKES = (("D7", "D8"), ("U2", "Q1"), ("R11", "R12"), ("R13", "R14"), ("R9", "R10"), ("C3", "C5"))
BEEP_OHMS = 50


@dataclass(frozen=True)
class Slip:
    kind: str
    parts: tuple[str, ...]
    built: Circuit
    pins: tuple[str, ...] = ()  # that solder joins

    def __str__(self) -> str:
        return f"{' and '.join(self.parts)} {self.kind}" + (f" at {'-'.join(self.pins)}" if self.pins else "")

    def conditions(self, battery: float) -> Conditions:
        ends = " ".join(node(self.built.net(self.parts[0], pin)) for pin in self.pins)
        # With its lowest threshold, a reversed Q1 looks most like a sound one.
        return Conditions(
            battery, fet_threshold_volts=min(THRESHOLD_VOLTS), extra=(f"Rblob {ends} 0.01",) if ends else ()
        )


Finding = tuple[Slip, Check | None]  # with the first check that fails


def _reversed(circuit: Circuit, name: str) -> Circuit:
    """Half a turn swaps the ends of a row of legs, and the rows of a chip."""
    pins = sorted(circuit.parts[name].nets, key=int)
    holes = pins[4:] + pins[:4] if len(pins) == 8 else pins[::-1]
    return circuit.changed(
        name, nets={p: circuit.net(name, hole) for p, hole in zip(pins, holes, strict=True)}
    )


def slips(checklist: Checklist, board: Board | None = None) -> Iterator[Slip]:
    """Solder bridges need a board."""
    circuit, parts = checklist.circuit, checklist.circuit.parts
    for name in checklist.parts:
        yield Slip("missing", (name,), circuit.without(name))
        if parts[name].kind in POLARISED:
            yield Slip("reversed", (name,), _reversed(circuit, name))
    for a, b in LOOK_ALIKES:
        if a in checklist.parts and b in checklist.parts:
            yield Slip(
                "swapped", (a, b), circuit.changed(a, value=parts[b].value).changed(b, value=parts[a].value)
            )
    for name, footprint in sorted(board.footprints.items()) if board else ():
        yield from (Slip("bridged", (name,), circuit, pair) for pair in footprint.neighbours)


def _beep(name: str, pins: tuple[str, ...]) -> Check:
    red, black = (Probe(f"{name} pin {pin}", name, pin) for pin in pins)
    return Check(Range.OHMS, red, black, (BEEP_OHMS, inf), (name,))


def _failures(checklist: Checklist, trials: list[tuple[Slip, Check]]) -> list[Finding]:
    design, battery = checklist.circuit, max(checklist.battery)
    shown = values([check.run(design, slip.built, slip.conditions(battery)) for slip, check in trials])
    return [trial for trial, value in zip(trials, shown, strict=True) if not trial[1].passes(value)]


def diagnose(checklist: Checklist, board: Board | None = None) -> list[Finding]:
    left = list(slips(checklist, board))
    bridges = [slip for slip in left if slip.pins and slip.parts[0] in checklist.beeped]
    findings = _failures(checklist, [(slip, _beep(slip.parts[0], slip.pins)) for slip in bridges])
    for check in checklist.checks:
        caught = {str(slip) for slip, _ in findings}
        left = [slip for slip in left if str(slip) not in caught]
        findings += _failures(checklist, [(slip, check) for slip in left])
    caught = {str(slip) for slip, _ in findings}
    return findings + [(slip, None) for slip in left if str(slip) not in caught]


def check_findings(findings: list[Finding]) -> list[str]:
    return [
        f"{slip}: the guide blames {' and '.join(check.suspects)}" if check else f"{slip}: every check passes"
        for slip, check in findings
        if not (check and set(check.suspects) & set(slip.parts))
    ]


def check_sound_build(checklist: Checklist, board: Board | None = None) -> list[str]:
    """No check may fail a build that is right, with its parts at either end of their tolerances."""
    circuit = checklist.circuit
    loose = [name for name, part in circuit.parts.items() if part.kind in ("R", "C")]
    low, high = (
        Conditions(
            battery, regulator_volts=volts, fet_threshold_volts=threshold, scale=dict.fromkeys(loose, share)
        )
        for battery, volts, threshold, share in zip(
            checklist.battery, REGULATOR_VOLTS, THRESHOLD_VOLTS[::-1], (0.95, 1.05), strict=True
        )
    )
    trials = [
        (check, corner)
        for check in checklist.checks
        for corner in (low, replace(high, schottky_leak_ohms=1e9))
    ]
    trials += [(_beep(slip.parts[0], slip.pins), low) for slip in slips(checklist, board) if slip.pins]
    shown = values([check.run(circuit, circuit, corner) for check, corner in trials])
    return [
        f"a sound build shows {value:.3g} from {check.red.label} to {check.black.label}, not {check.expected}"
        for (check, _), value in zip(trials, shown, strict=True)
        if not check.passes(value)
    ]


def shared_beeps(checklist: Checklist, board: Board) -> str:
    """One bridge beeps at every pair of joints on the same two tracks."""
    places: dict[frozenset[str], list[str]] = {}
    for slip in slips(checklist, board):
        if slip.pins:
            name = slip.parts[0]
            where = (
                f"{name} pins {'-'.join(slip.pins)}" if len(checklist.circuit.parts[name].nets) > 2 else name
            )
            places.setdefault(frozenset(checklist.circuit.net(name, pin) for pin in slip.pins), []).append(
                where
            )
    pairs = "; ".join(" and ".join(names) for names in places.values() if len(names) > 1)
    return f"These share their tracks, so a beep at one may be a bridge at the other:\n{pairs}."


def summary(builds: dict[str, list[Finding]]) -> str:
    kinds = ("reversed", "missing", "swapped", "bridged")
    rows = [f"| Build | {' | '.join(kinds).title()} | Caught, with the right part named |", "|---" * 6 + "|"]
    for name, findings in builds.items():
        made = Counter(slip.kind for slip, _ in findings)
        right = len(findings) - len(check_findings(findings))
        rows.append(
            f"| {name} | {' | '.join(str(made[kind]) for kind in kinds)} | {right} of {len(findings)} |"
        )
    return "\n".join(rows)
