"""The released name of ejd.app.devices."""

from ejd.app.devices import Devices

__all__ = ["Devices"]
