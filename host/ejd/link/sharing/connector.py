"""Serial connectors for programs that share their device."""

from ejd.core.messages import msg
from ejd.link.base import Link
from ejd.link.errors import DeviceOwnedError, NoDeviceError
from ejd.link.ports import SerialConnector
from ejd.link.sharing.listings import all_listings

__all__ = ["PageConnector", "SharedConnector"]

_BEING_HANDED_OVER = msg("Another program is using the device, and has been asked to hand it over.")


class SharedConnector(SerialConnector):
    @property
    def port(self) -> str | None:
        return self._named

    @property
    def device_key(self) -> str | None:
        """The key of the lock of the last port that was found."""
        return self._last.lock().key if self._last else None

    @property
    def holds_lock(self) -> bool:
        return self._lock is not None


class PageConnector(SharedConnector):
    """Waits for an owner that will give way. That owner sees from the page's listing what it wants."""

    def connect(self) -> Link:
        try:
            return super().connect()
        except DeviceOwnedError as error:
            others = (listing for listing in all_listings().values() if not listing.is_page)
            if any(listing.device_key == self.device_key for listing in others):
                raise NoDeviceError(_BEING_HANDED_OVER) from error
            raise
