"""Who may reach the page, and `ejd play` itself."""

import signal
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from ejd.cli.play import _print_links
from ejd.core.errors import EjdError
from ejd.server import listening
from ejd.server.listening import listen
from tests.support.browser import Client
from tests.support.command import ejd, running
from tests.support.tools import wait_until


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "elsewhere.example@localhost"},
        {"Host": "[::1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(serve, headers):
    served = serve()
    assert served.request("POST", "/api/chart/choose", {"chart": "practice"}, headers).status == 403
    assert served.request("GET", "/api/events", None, headers).status == 403
    assert served.state("chart")["name"] == "dan-no-ura"


def test_the_page_itself_is_let_in(serve):
    served = serve()
    host = f"localhost:{served.port}"
    response = served.request("POST", "/api/pairing", {}, {"Host": host, "Origin": f"http://{host}"})
    assert response.status == 200
    assert "default-src 'self'" in response.getheader("Content-Security-Policy")
    assert served.request("GET", "/", None, {"Sec-Fetch-Site": "cross-site"}).status == 200


def test_with_a_token_nothing_is_served_without_it(serve):
    link = "http://192.168.1.20:1185/?token=secret"
    served = serve(listening=replace(listen("127.0.0.1:0"), token="secret", lan_links=(link,)))
    for path in ("/", "/?token=wrong", "/?token=%E7%A7%98", "/static/app.js", "/api/events", "/api/links"):
        assert served.request("GET", path).status == 403
    entered = served.request("GET", "/?token=secret")
    assert (entered.status, entered.getheader("Location")) == (303, "/")
    assert "HttpOnly" in entered.getheader("Set-Cookie")
    links = served.request(
        "GET", "/api/links", None, {"Cookie": entered.getheader("Set-Cookie").split(";")[0]}
    )
    assert link.encode() in links.body
    assert b"data:image/svg+xml" in links.body


@pytest.fixture
def bound(monkeypatch):
    """Stands in for the socket and the network, and lists what would have been bound."""
    addresses = []

    def bind(host, port):
        addresses.append((host, port))
        return SimpleNamespace(getsockname=lambda: (host, port))

    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20", ("fe80::1", 0, 2))]
    monkeypatch.setattr(listening, "_bind", bind)
    monkeypatch.setattr(listening.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    return addresses


@pytest.mark.parametrize(
    ("wanted", "address"),
    [
        (None, ("127.0.0.1", 1185)),
        ("8000", ("127.0.0.1", 8000)),
        (":80", ("127.0.0.1", 80)),
        ("[::1]:9", ("::1", 9)),
    ],
)
def test_it_listens_on_loopback_unless_told_otherwise(bound, wanted, address):
    assert listen(wanted).token is None
    assert bound == [address]


def test_opened_to_the_network_it_has_a_new_token_a_link_and_a_qr_code(bound, capsys):
    opened = listen("0.0.0.0:8000")
    assert len(opened.token) >= 22
    assert opened.token != listen("0.0.0.0:8000").token
    assert opened.lan_links == tuple(
        f"http://{ip}:8000/?token={opened.token}" for ip in ("192.168.1.20", "172.17.0.1")
    )
    assert listen("192.168.1.20").token
    _print_links(opened)
    printed = capsys.readouterr()
    assert printed.out.split() == [f"http://127.0.0.1:8000/?token={opened.token}", *opened.lan_links]
    assert printed.err.count("█") > 100


def test_a_taken_port_is_avoided_by_default_and_reported_when_asked_for(serve, monkeypatch):
    taken = serve().port
    monkeypatch.setattr(listening, "DEFAULT_PORT", taken)
    with listen(None).socket as other:
        assert other.getsockname()[1] != taken
    with pytest.raises(EjdError, match=f"Port {taken} is taken"):
        listen(f"127.0.0.1:{taken}")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--listen", "127.0.0.1:99999"], "not HOST:PORT"),
        (["--virtual", "--pi"], "Give one of them"),
        (["--virtual", "--chart", "midway"], "no chart called"),
        (["--port", __file__], "not a serial port"),
    ],
)
def test_play_refuses_a_mistake_before_it_shows_a_link(options, cause):
    result = ejd("play", "--no-browser", "--listen", "127.0.0.1:0", *options)
    assert result.returncode != 0
    assert cause in result.stderr
    assert not result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize("device", ["virtual", "pi"])
def test_play_serves_its_device_and_stops_at_ctrl_c_with_a_page_open(device, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setenv("GPIOZERO_MOCK_PIN_CLASS", "mockpwmpin")
    with running("play", f"--{device}", "--no-browser", "--listen", "127.0.0.1:0") as play:
        client = Client(play.stdout.readline().strip())
        wait_until(lambda: client.state("device")["state"] == "connected")
        assert client.state("device")["kind"] == device
        with client.events():
            play.send_signal(signal.SIGINT)
            assert play.wait(60) == 0
        assert play.stderr.read().splitlines() == ["The page is at this link. Ctrl-C stops it."]
