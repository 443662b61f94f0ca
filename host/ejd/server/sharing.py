"""Lets other programs on this computer use the page's device."""

from collections.abc import Callable

from ejd.app.app import App
from ejd.link.base import Connector
from ejd.link.sharing.connector import SharedConnector
from ejd.link.sharing.owner import Owner

__all__ = ["PageSharing"]


class PageSharing:
    def __init__(self, real: Connector | None, wake: Callable[[], object]) -> None:
        self._serial = real if isinstance(real, SharedConnector) else None
        self._owner = Owner(is_page=True, wake=wake)

    def step(self, app: App) -> None:
        serial = self._serial
        self._owner.advertise(serial.port if serial else None, serial.device_key if serial else None)
        if session := app.devices.session:
            self._owner.step(session, app.devices.last_events)

    def close(self) -> None:
        self._owner.close()
