"""Parts lists. Part numbers and prices are fields of the schematic's symbols."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass

from hardware.pcb.board import Board
from hardware.pcb.circuit import Circuit, Part

BUDGET_USD = 20
COLUMNS = (
    "References",
    "Quantity",
    "Value",
    "Description",
    "Manufacturer",
    "MPN",
    "Estimated USD each",
    "Note",
)


@dataclass(frozen=True)
class Line:
    references: tuple[str, ...]
    quantity: int
    value: str
    description: str
    manufacturer: str
    mpn: str
    price: float
    note: str = ""


def any_resistor(ohms: str, quantity: int, note: str) -> Line:
    return Line((), quantity, ohms, "Resistor, 1/4 W", "", "Any", 0.10, note)


PICO_SOCKETS = Line(
    (), 2, "1x20", "Pin socket, 2.54 mm, 8.5 mm tall", "Kinghelm", "KH-2.54FH-1X20P-H8.5", 0.30,
    "Under A1. Or Sullins PPTC201LFBN-RC, which costs more",
)  # fmt: skip
CHIP_SOCKET = Line(
    (), 1, "DIP-8", "Chip socket, 7.62 mm between rows", "Assmann", "A 08-LC-TT", 0.20, "Under U1"
)
TEST_LOAD = any_resistor("220", 1, "The load for the checks; it does not stay in")
REPLICA_EXTRAS = (
    PICO_SOCKETS,
    CHIP_SOCKET,
    TEST_LOAD,
    Line((), 6, "M3x6", "Machine screw, pan head", "Any", "ISO 7045 M3x6", 0.08, "Board and battery door"),
    Line((), 4, "M3x10", "Machine screw, countersunk", "Any", "ISO 7046 M3x10", 0.08, "Lid"),
    Line((), 2, "M3", "Hexagon nut, 5.5 mm across, 2.4 mm thick", "Any", "ISO 4032 M3", 0.05, "Battery door"),
    Line((), 4, "Foot", "Stick-on rubber foot, 8 to 10 mm across", "", "Any", 0.08, "Under the case"),
)


def _price(part: Part) -> float:
    """0 when the field is missing or not a number, which `check_bom` reports."""
    text = part.fields.get("Price", "")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else 0


def bought(circuit: Circuit) -> list[Part]:
    return [part for part in circuit.parts.values() if part.kind not in ("H", "TP")]


def group(parts: Iterable[Part]) -> list[Line]:
    alike: dict[tuple[str, str], list[Part]] = {}
    for part in parts:
        alike.setdefault((part.value, part.fields.get("MPN", "")), []).append(part)
    lines = []
    for (value, mpn), same in alike.items():
        description, maker, note = (
            same[0].fields.get(n, "") for n in ("Description", "Manufacturer", "Note")
        )
        references = tuple(part.reference for part in same)
        lines.append(Line(references, len(same), value, description, maker, mpn, _price(same[0]), note))
    return lines


def replica_lines(circuit: Circuit) -> list[Line]:
    return [*group(bought(circuit)), *REPLICA_EXTRAS]


def total(lines: Iterable[Line]) -> float:
    return sum(line.quantity * line.price for line in lines)


def as_csv(lines: Iterable[Line]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for line in lines:
        what = (line.value, line.description, line.manufacturer, line.mpn)
        writer.writerow((" ".join(line.references), line.quantity, *what, f"{line.price:.2f}", line.note))
    return text.getvalue()


def as_table(lines: list[Line]) -> str:
    rows = ["| Marked | Count | Part | Part number | Note |", "|---|---|---|---|---|"]
    for line in lines:
        part = line.description if line.value.lower() in line.description.lower() else None
        part = part or f"{line.value}: {line.description}"
        number = f"{line.manufacturer} {line.mpn}".removeprefix("Any ")
        rows.append(f"| {' '.join(line.references)} | {line.quantity} | {part} | {number} | {line.note} |")
    return "\n".join([*rows, "", f"Estimated cost: {total(lines):.2f} US dollars, before tax and postage."])


def _coded_magnitude(part: Part) -> float | None:
    """The value that a Yageo resistor's or a ceramic capacitor's part number spells."""
    mpn = part.fields.get("MPN", "")
    if part.kind == "R" and (code := re.fullmatch(r"MFR-.*-(\d+)([RKM])(\d*)", mpn)):
        return float(f"{code[1]}.{code[3]}") * {"R": 1, "K": 1e3, "M": 1e6}[code[2]]
    if part.kind == "C" and (code := re.search(r"(\d\d)(\d)[JKM]", mpn)):
        return int(code[1]) * 10.0 ** (int(code[2]) - 12)
    return None


def check_bom(text: str, circuit: Circuit, board: Board) -> list[str]:
    """Reads the CSV as a supplier would, and holds it against the schematic and the board."""
    faults = []
    listed = {}
    for row in csv.DictReader(io.StringIO(text)):
        references = row["References"].split()
        listed.update(dict.fromkeys(references, (row["Value"], row["MPN"])))
        if references and row["Quantity"] != str(len(references)):
            faults.append(f"{row['References']}: the quantity is {row['Quantity']}")
    faults += [f"{name} is listed but not on the board" for name in listed if name not in board.footprints]

    for part in bought(circuit):
        name, mpn = part.reference, part.fields.get("MPN", "")
        if not (mpn and part.fields.get("Manufacturer") and _price(part)):
            faults.append(f"{name} needs the fields Manufacturer, MPN and Price (like 0.25)")
        if listed.get(name) != (part.value, mpn):
            faults.append(f"{name} is not listed as the schematic's {part.value}, {mpn}")
        coded = _coded_magnitude(part)
        wrong_value = coded is not None and abs(coded / part.magnitude - 1) > 1e-6
        named_by_value = part.kind in ("Q", "U") or part.value.startswith("1N")
        if wrong_value or (named_by_value and not mpn.startswith(part.value)):
            faults.append(f"{name} is {part.value}, but its part number {mpn} is not")
    if (cost := total(replica_lines(circuit))) > BUDGET_USD:
        faults.append(f"the parts cost {cost:.2f} US dollars, over the budget of {BUDGET_USD}")
    return faults
