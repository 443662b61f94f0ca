"""The page's socket, and the links that lead to it."""

import errno
import ipaddress
import os
import re
import secrets
import socket
from collections.abc import Callable
from dataclasses import dataclass, replace

import ifaddr

from ejd.core.errors import EjdError

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 1185  # the year of Dan-no-ura


@dataclass(frozen=True)
class Listening:
    socket: socket.socket
    link: str  # for this computer
    lan_links: tuple[str, ...]
    names: tuple[str, ...]  # that a request's Host may give, besides the address it arrives at
    token: str | None

    def with_token(self, token: str) -> "Listening":
        def renewed(link: str) -> str:
            return link.replace(f"token={self.token}", f"token={token}")

        lan_links = tuple(map(renewed, self.lan_links))
        return replace(self, link=renewed(self.link), lan_links=lan_links, token=token)


def listen(wanted: str | None, get_token: Callable[[], str] = lambda: secrets.token_urlsafe(16)) -> Listening:
    """Listen on HOST:PORT; without one, on loopback, at any port if the usual one is taken."""
    host, port = _parse(wanted) if wanted is not None else (DEFAULT_HOST, DEFAULT_PORT)
    try:
        try:
            listener = _bind(host, port)
        except OSError:
            if wanted is not None:
                raise
            listener = _bind(host, 0)
    except (OSError, UnicodeError) as error:
        raise _cannot_listen(host, port, error) from error
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    if address.is_loopback:
        return Listening(listener, _link(bound, port, None), (), (host,), None)

    token = get_token()
    machine = socket.gethostname()
    names = (host, machine, f"{machine.split('.')[0]}.local")
    if not address.is_unspecified:
        return Listening(listener, _link(bound, port, token), (_link(bound, port, token),), names, token)
    lan = tuple(_link(found, port, token) for found in lan_addresses(address.version))
    return Listening(
        listener, _link("::1" if address.version == 6 else DEFAULT_HOST, port, token), lan, names, token
    )


def lan_addresses(version: int) -> list[str]:
    """This computer's addresses, the likeliest for a home network first."""
    found = {
        ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
    }
    usable = [
        str(ip) for ip in found if ip.version == version and not ip.is_loopback and not ip.is_link_local
    ]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip))


def _parse(wanted: str) -> tuple[str, int]:
    if re.fullmatch(r"\d{1,5}", wanted):
        wanted = f":{wanted}"
    match = re.fullmatch(r"(?:\[(.+)\]|([^:/]*))(?::(\d{1,5}))?", wanted)
    if not match or int(match[3] or 0) > 65535:
        raise EjdError(
            f"--listen {wanted} is not HOST:PORT. For a tablet, try --listen 0.0.0.0:{DEFAULT_PORT}."
        )
    return match[1] or match[2] or DEFAULT_HOST, int(match[3] or DEFAULT_PORT)


def _bind(host: str, port: int) -> socket.socket:
    # asyncio turns off Nagle's delay, 40 ms an event, only on sockets that name their protocol.
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # on Windows this option would let two programs share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except BaseException:
        listener.close()
        raise
    return listener


def _link(host: str, port: int, token: str | None) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/" + (f"?token={token}" if token else "")


def _cannot_listen(host: str, port: int, error: Exception) -> EjdError:
    if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
        return EjdError(f"Port {port} is taken or reserved. Choose another with --listen {host}:PORT.")
    return EjdError(
        f"Cannot listen on {host}: it is not an address of this computer. "
        f"For a tablet, try --listen 0.0.0.0:{DEFAULT_PORT}."
    )
