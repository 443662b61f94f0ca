"""Runs first in the Windows Python under Wine: stands in for what Wine 8 lacks, and plants one fault."""

import ctypes
import os
import sys

_STATUS_TIMEOUT = 0x102
_function_of = ctypes.WinDLL.__getitem__


def _function_or_stand_in(library, name):
    """pyserial's list of ports binds this function, and calls it only to word a failure."""
    try:
        function = _function_of(library, name)
    except AttributeError:
        if name != "CM_MapCrToWin32Err":
            raise
        return lambda _code, default: default
    if name == "GetOverlappedResult":
        function.errcheck = _with_timeout_as_success
    return function


def _with_timeout_as_success(result, _function, arguments):
    """Wine 8 fails a serial read that times out, which on Windows succeeds with fewer bytes."""
    return result or arguments[1]._obj.Internal == _STATUS_TIMEOUT


ctypes.WinDLL.__getitem__ = _function_or_stand_in

if os.environ.get("EJD_TEST_DROP_FIRST_CLIENT"):
    # What Windows reports when a client goes while it is being accepted, to each of asyncio's two loops.
    import socket
    from asyncio import windows_events

    faults = [True]
    accept, accept_overlapped = socket.socket.accept, windows_events.IocpProactor.accept

    def accept_or_fail(listener):
        client, address = accept(listener)
        if sys._getframe(1).f_code.co_name == "_accept_connection" and faults and faults.pop():
            client.close()
            raise ConnectionResetError(10054, "An existing connection was forcibly closed by the remote host")
        return client, address

    def accept_overlapped_or_fail(proactor, listener):
        async def accepted(future):
            client, address = await future
            if faults and faults.pop():
                client.close()
                raise OSError(22, "The specified network name is no longer available", None, 64)
            return client, address

        return proactor._loop.create_task(accepted(accept_overlapped(proactor, listener)))

    socket.socket.accept = accept_or_fail
    windows_events.IocpProactor.accept = accept_overlapped_or_fail
