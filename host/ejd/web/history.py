"""The released name of ejd.app.history."""

from ejd.app.history import PAGE, describe, newest

__all__ = ["PAGE", "describe", "newest"]
