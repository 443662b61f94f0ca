"""A Pico over USB serial: finding it, opening it, and finding it again under a new name."""

import errno
import os
import sys
from contextlib import suppress
from typing import NamedTuple

import serial
from serial.tools import list_ports

from ejd.core.messages import msg
from ejd.link import errors
from ejd.link.base import READ_WAIT_S, Connector, Link
from ejd.link.errors import BadPortError, LinkError, NoDeviceError, SeveralDevicesError
from ejd.link.lock import DeviceLock

MICROPYTHON_USB_ID = (0x2E8A, 0x0005)  # every Pico that runs MicroPython, ours or not

_MAX_READ = 16_384
_PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
if sys.platform != "win32":
    import fcntl
    import termios

    _PORT_ERRORS += (termios.error,)  # pyserial lets it through when a port vanishes as it opens
_OPEN_ERRORS: tuple[type[Exception], ...] = (*_PORT_ERRORS, ValueError, TypeError, KeyError)  # a bad URL


class Port(NamedTuple):
    device: str
    serial_number: str | None

    def lock(self) -> DeviceLock:
        path = self.device if "://" in self.device else os.path.realpath(self.device)
        return DeviceLock(self.serial_number or path, self.device)


def attached_picos() -> list[Port]:
    return sorted(
        (
            Port(port.device, port.serial_number.lower() if port.serial_number else None)
            for port in list_ports.comports()
            if (port.vid, port.pid) == MICROPYTHON_USB_ID
        ),
        key=lambda port: port.device,
    )


def find_port(named: str | None) -> Port:
    """The port that --port names, or else the only Pico."""
    if named and "://" in named:
        return Port(named, None)
    picos = attached_picos()
    if named:
        same = (pico for pico in picos if os.path.realpath(pico.device) == os.path.realpath(named))
        return next(same, Port(named, None))
    if not picos:
        raise errors.no_pico()
    if len(picos) > 1:
        names = ", ".join(pico.device for pico in picos)
        raise SeveralDevicesError(
            msg("Several Picos are attached: {names}. Unplug the others.").fill(names=names),
            hint="Or choose one with --port.",
        )
    return picos[0]


class SerialLink(Link):
    def __init__(self, port: Port, read_wait_s: float = READ_WAIT_S) -> None:
        self.name = port.device
        self.serial_number = port.serial_number
        self._excludes_others = False
        try:
            # pyserial raises DTR on opening, which is how the Pico knows that someone listens.
            self._serial = serial.serial_for_url(
                port.device, baudrate=115_200, timeout=read_wait_s, write_timeout=1, exclusive=True
            )
        except _OPEN_ERRORS as error:
            raise _open_error(port.device, error) from error

    def exclude_others(self) -> None:
        # pyserial's `exclusive` is an advisory flock, which a browser ignores. Windows never shares a port.
        if sys.platform != "win32" and isinstance(self._serial, serial.Serial):
            with suppress(*_PORT_ERRORS):  # If the port has gone, the next read says so.
                fcntl.ioctl(self._serial.fileno(), termios.TIOCEXCL)
                self._excludes_others = True

    def read(self) -> bytes:
        data = bytearray()
        try:
            data += self._serial.read(1)
            while data and len(data) < _MAX_READ and (waiting := self._serial.in_waiting):
                data += self._serial.read(waiting)
        except _PORT_ERRORS as error:
            if not data:  # Otherwise return the bytes read so far. The next read fails again.
                raise errors.link_lost(self.name) from error
        return bytes(data)

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except serial.SerialTimeoutException:
            pass  # Like any lost command, it is sent again.
        except _PORT_ERRORS as error:
            raise errors.link_lost(self.name) from error

    def close(self) -> None:
        if sys.platform != "win32" and self._excludes_others:
            with suppress(*_PORT_ERRORS):  # The mode would last for as long as anyone has the port open.
                fcntl.ioctl(self._serial.fileno(), termios.TIOCNXCL)
        with suppress(*_PORT_ERRORS):
            self._serial.close()


class SerialConnector(Connector):
    """Holds the device's lock from the first link until `close`. `locked`: the caller holds it already.

    With `blocking=False`, its links never wait for bytes.
    """

    def __init__(self, port: str | None = None, locked: bool = False, blocking: bool = True) -> None:
        self._blocking = blocking
        self._named = port
        self._locked = locked
        self._lock: DeviceLock | None = None
        self._last: Port | None = None
        self._remembered_serial: str | None = None

    def connect(self) -> Link:
        port = self._last = self._find()
        lock = port.lock()
        if not self._locked and (self._lock is None or self._lock.key != lock.key):
            self.close()
            lock.acquire()
            self._lock = lock
        return SerialLink(port) if self._blocking else SerialLink(port, read_wait_s=0)

    def remember_device(self) -> None:
        self._remembered_serial = self._last.serial_number if self._last else None

    def forget(self) -> None:
        self._remembered_serial = None

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def _find(self) -> Port:
        if not self._remembered_serial:
            return find_port(self._named)
        picos = attached_picos()
        for pico in picos:
            if pico.serial_number == self._remembered_serial:
                return pico
        other_is_usable = find_port(self._named) in picos if self._named else bool(picos)
        if other_is_usable:
            raise errors.OtherPicoError(
                msg("The Pico {id} is not attached, but another one is.").fill(id=self._remembered_serial),
                hint="To use the other one, start this command again.",
            )
        raise NoDeviceError(
            msg("The Pico {id} is not attached. Plug it in again.").fill(id=self._remembered_serial)
        )


def _open_error(name: str, error: Exception) -> LinkError:
    code = getattr(error, "errno", None)
    cause = error.__context__
    # On Windows a port has no permissions, and pyserial leaves only text: "denied" means that it is in use.
    if code in (errno.EBUSY, errno.EAGAIN) or (sys.platform == "win32" and "PermissionError" in str(error)):
        return errors.port_busy(name)
    if code in (errno.EACCES, errno.EPERM):
        return errors.no_permission(name)
    if "://" in name:
        is_not_a_port = not isinstance(cause, OSError)
    else:
        is_not_a_port = not isinstance(error, OSError) or os.path.isfile(name) or code == errno.EISDIR
        is_not_a_port = is_not_a_port or getattr(cause, "args", ())[:1] == (errno.ENOTTY,)
    if is_not_a_port:
        return BadPortError(
            msg("{port} is not a serial port.").fill(port=name),
            hint="--port takes a name such as /dev/ttyACM0 or COM3, or a pyserial URL such as "
            "socket://HOST:PORT. Leave it out to find the Pico by itself.",
        )
    return NoDeviceError(
        msg("No device was found at {port}. Plug the device in.").fill(port=name),
        hint="Or leave out --port to find it.",
    )
