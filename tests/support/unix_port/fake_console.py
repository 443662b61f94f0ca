"""Runs under MicroPython: a `sys` and a `select` whose standard streams are a Pico's USB serial port."""

import select as real_select
import sys as real_sys

import fake_machine
from fake_machine import world
from fake_usb import Usb

_POLL_REQUEST = 3
_SLICE_MS = 4
_ONE, _NONE = (None,), ()

_typed = real_select.poll()
_typed.register(real_sys.stdin, real_select.POLLIN)
_taken = real_select.poll()
_taken.register(real_sys.stdout, real_select.POLLOUT)


def _deliver(packet):
    for _ in _taken.ipoll(0):
        real_sys.stdout.buffer.write(packet)
        return True
    return False


world.usb = Usb(_deliver, world.pass_time)


class Stdout:
    buffer = world.usb


class Sys:
    stdout = Stdout()

    def __getattr__(self, name):
        return getattr(real_sys, name)

    def __setattr__(self, name, value):
        setattr(real_sys, name, value)


class Poll:
    """Like the Pico's, it asks every stream again whenever anything has happened, and allocates nothing."""

    def __init__(self, time):
        self._time = time
        self._streams = []

    def register(self, stream, event):
        self._streams.append((stream, event))

    def ipoll(self, ms):
        if ms:
            world.waits += 1
        while not self._ready():
            if ms <= 0:
                return _NONE
            self._time.sleep_ms(min(ms, _SLICE_MS))
            ms -= _SLICE_MS
        return _ONE

    def _ready(self):
        world.usb.run()
        for stream, event in self._streams:
            if stream is real_sys.stdin:
                if world.usb.hears():
                    for _ in _typed.ipoll(0):
                        return True
            elif world.usb.writable() if stream is Sys.stdout else stream.ioctl(_POLL_REQUEST, event):
                return True
        return False


class Select:
    POLLIN, POLLOUT = real_select.POLLIN, real_select.POLLOUT

    def __init__(self, time):
        self._time = time

    def poll(self):
        return Poll(self._time)


def modules(time):
    """What to put in `sys.modules` before the firmware starts."""
    return {"machine": fake_machine, "time": time, "sys": Sys(), "select": Select(time)}
