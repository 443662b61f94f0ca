"""One measured figure, beside its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    note: str = ""
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self) -> str:
        value = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        bounds = "-".join(f"{bound:g}" for bound in (self.at_least, self.at_most) if bound is not None)
        target = bounds and f"{'MISSED' if self.missed else 'met'}: {bounds}"
        return f"{self.name:<62}{value:>10} {self.unit:<6}{target:<12}{self.note}".rstrip()
