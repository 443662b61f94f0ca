"""The released name of ejd.app.pairing."""

from ejd.app.pairing import NOTHING, Pairing, checked, question_of

__all__ = ["NOTHING", "Pairing", "checked", "question_of"]
