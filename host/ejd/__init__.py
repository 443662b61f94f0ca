"""The laptop companion of the judgment device, and its Python API.

    with ejd.connect() as device:
        for roll in device.rolls():
            print(roll.face, roll.side)

Only the names in `__all__` are public.
"""

import importlib

from ejd_device import __version__

__all__ = ["EjdError", "__version__", "connect", "load_chart", "open_logbook"]

# Each is imported at first use, so that a command waits only for what it needs. __init__.pyi has the types.
_MODULES = {
    "EjdError": "ejd.core.errors",
    "connect": "ejd.api.device",
    "load_chart": "ejd.api.charts",
    "open_logbook": "ejd.api.logbook",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'ejd' has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
