"""The released name of ejd.app.table."""

from ejd.app.table import Declaration, Table

__all__ = ["Declaration", "Table"]
