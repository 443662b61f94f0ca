"""The Japanese of the built-in charts' source notes.

It is in the catalogue, not in the files: older releases refuse a chart with a key that they do not know.
"""

from ejd.charts.model import Chart
from ejd.core.messages import Words, as_typed, msg

__all__ = ["source_note"]

_BUILT_IN_NOTES = (
    msg(
        "The bars of ordinary Heike and Yoshitsune are inferred from the worked example in Nathan Altice,"
        ' "Epoch Electronic War Game: Battle of Dan-no-ura (1984)", '
        "http://metopal.com/2018/01/03/epoch-electronic-war-game-battle-of-dan-no-ura-1984/ . Any other "
        "bar was entered by this chart's owner."
    ),
    msg("Invented for this program. It is not the chart of any published game."),
    msg(
        "That strengths are added up, that the lamp gives one army a bonus, and that the loser retreats "
        "or is eliminated, comes from two owners' replays: "
        "http://www9.big.or.jp/~hiroshi1/ewe3sekigahara1.html and "
        "https://blog.goo.ne.jp/vox6336/d/20250102 . Neither says which army the panel has on the left. "
        "Any number or cell was entered by this chart's owner."
    ),
)


def source_note(chart: Chart) -> Words | None:
    """Where a chart's values come from. A note that its owner wrote is shown as typed."""
    if chart.source is None:
        return None
    return next((note for note in _BUILT_IN_NOTES if note.en == chart.source), as_typed(chart.source))
