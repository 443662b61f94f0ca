"""The browser edition's HTML: the page of `ejd play`, with a loader for its packed scripts and styles."""

import base64
import hashlib
import html
import re
from dataclasses import dataclass

import polib

from ejd.core.messages import CATALOGUE, message_key, msg, script_translations
from release.node import BROWSER, ROOT, run_step

__all__ = ["Page", "bundle", "digest", "payload_file"]

STATIC = ROOT / "host" / "ejd" / "static"

_STYLE_LINK = re.compile(r' *<link rel="stylesheet" href="/?static/([^"]+)" />\n')
_OTHER_LINKS = re.compile(r' *(<link rel="icon"[^>]*>|<script .*</script>|<link rel="modulepreload"[^>]*>)\n')
_STARTING = msg("Starting…")
_FAILED = msg(
    "ejd could not start. It needs a recent Chrome, Edge, Firefox or Safari; and on a first visit, the network."  # noqa: E501
)
_NO_SCRIPT = msg("This page needs JavaScript: open it in a browser, not in a preview.")
_LOADING_SCREEN = f"""
    <div id="loading-screen">
      <b>ejd</b>
      <div role="progressbar" aria-label="ejd">
        <i></i><i></i><i></i><i></i><i></i><i></i>
      </div>
      <div class="message" role="status">
        <div>{html.escape(_STARTING.en)} <span lang="ja">{html.escape(_STARTING.ja)}</span></div>
        <div hidden>
          <p>{html.escape(_FAILED.en)}</p>
          <p lang="ja">{html.escape(_FAILED.ja)}</p>
        </div>
        <noscript>
          <p>{html.escape(_NO_SCRIPT.en)}</p>
          <p lang="ja">{html.escape(_NO_SCRIPT.ja)}</p>
        </noscript>
      </div>
    </div>"""
_SITE_LINKS = (
    '<link rel="manifest" href="manifest.json" /><link rel="apple-touch-icon" href="icon-192.png" />'
)


def bundle(*entries: object, made: dict[str, object] | None = None) -> list[str]:
    texts: list[str] = run_step("bundle.js", {"entries": list(map(str, entries)), "made": made or {}})
    return texts


def payload_file(name: str, packed: bytes) -> str:
    """Not ".gz", which some hosts unpack on the way."""
    return f"{name}-{hashlib.sha256(packed).hexdigest()[:12]}.bin"


@dataclass(frozen=True)
class Page:
    template: str
    loader: str
    loading_style: str
    script: bytes
    style: bytes
    screens: bytes  # the script of every screen but Roll

    @classmethod
    def build(cls) -> "Page":
        template = (STATIC / "index.html").read_text(encoding="utf-8")
        styles = _styles()
        linked = [styles.pop(name) for name in _STYLE_LINK.findall(template)]
        entries = ("loader.js", "page/loading-screen.css", "page/edition.css")
        loader, loading_style, own_style = bundle(*(BROWSER / entry for entry in entries))
        shell, screens = run_step("split.js", {"styles": styles, "messages": _messages()})
        template = _OTHER_LINKS.sub("", _STYLE_LINK.sub("", template))
        style = "".join([*linked, own_style])
        return cls(template, loader, loading_style, shell.encode(), style.encode(), screens.encode())

    def version(self, payloads: dict[str, bytes]) -> str:
        parts = [self.template, self.loader, self.loading_style, *map(digest, payloads.values())]
        return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]

    def html(self, payloads: dict[str, bytes], whole: bool) -> bytes:
        """`whole`: the payloads are inside it. The large ones come last, so that PUSH works meanwhile."""
        icon = base64.b64encode((STATIC / "icon.svg").read_bytes()).decode()
        head = (
            f'<meta http-equiv="Content-Security-Policy" content="{self._policy(whole)}" />\n'
            f'<meta name="ejd-build" content="{self.version(payloads)}" />\n'
            f'<link rel="icon" href="data:image/svg+xml;base64,{icon}" />\n'
            f"{'' if whole else _SITE_LINKS}\n"
            f"<style>{self.loading_style}</style>\n"
        )
        holders = {name: _holder(name, packed, whole) for name, packed in payloads.items()}
        foot = (
            '<footer id="edition"></footer><dialog id="licences"></dialog>\n'
            f"{holders.pop('start')}<script>{self.loader}</script>\n{''.join(holders.values())}"
        )
        page = self.template
        for mark, replacement in (
            ("</head>", f"{head}</head>"),
            ('<div id="notices"', '<div id="edition-warnings" role="alert"></div><div id="notices"'),
            ("</body>", f"{foot}</body>"),
            ("<body>", f"<body>{_LOADING_SCREEN}"),
        ):
            if mark not in self.template:
                raise ValueError(f"index.html no longer has {mark}")
            page = page.replace(mark, replacement, 1)
        return page.encode()

    def _policy(self, whole: bool) -> str:
        """Whatever a script might try, the browser lets the page reach no other site."""
        own = "" if whole else " 'self'"
        scripts = " ".join(f"'{digest(text)}'" for text in (self.loader.encode(), self.script, self.screens))
        return (
            f"default-src blob: data:{own}; base-uri 'none'; form-action 'none'; worker-src blob:{own}; "
            f"script-src {scripts} 'wasm-unsafe-eval'; "
            f"style-src '{digest(self.loading_style.encode())}' '{digest(self.style)}' blob:"
        )


def _holder(name: str, packed: bytes, whole: bool) -> str:
    """The element in which payloads.js finds a payload, or its address."""
    place = "" if whole else f' data-file="{payload_file(name, packed)}"'
    # Base64 would make the file 0.9 MB larger. No "<" may be left for the HTML parser to act on.
    content = base64.b85encode(packed, pad=True).decode().replace("<", ".") if whole else ""
    attributes = f'type="text/plain" id="payload-{name}" data-size="{len(packed)}"{place}'
    return f"<script {attributes}>{content}</script>\n"


def _styles() -> dict[str, str]:
    sheets = sorted(STATIC.rglob("*.css"))
    return dict(zip((path.relative_to(STATIC).as_posix() for path in sheets), bundle(*sheets), strict=True))


def _messages() -> list[tuple[str, str, list[str]]]:
    """Each message of the scripts: its key, its Japanese, and the files that use it."""
    files = {
        message_key(entry.msgid, entry.msgctxt): [path for path, _ in entry.occurrences]
        for entry in polib.pofile(str(CATALOGUE), encoding="utf-8")
    }
    return [(key, japanese, files[key]) for key, japanese in script_translations().items()]


def digest(data: bytes) -> str:
    """As a content security policy and a request's `integrity` take it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
