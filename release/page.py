"""The browser edition's HTML: the page of `ejd play`, with its scripts and styles inside it."""

import base64
import hashlib
import html
import mimetypes
import re
from dataclasses import dataclass

from ejd.core.messages import msg, script_translations
from release.licences import Licence
from release.node import ROOT, run_step

__all__ = ["BROWSER", "Page", "bundle", "digest", "payload_file"]

STATIC = ROOT / "host" / "ejd" / "static"
BROWSER = ROOT / "host" / "ejd" / "browser"

_STYLE_LINK = re.compile(r' *<link rel="stylesheet" href="/?static/([^"]+)" />\n')
_OTHER_LINKS = re.compile(r' *(<link rel="icon"[^>]*>|<script .*</script>|<link rel="modulepreload"[^>]*>)\n')
_STARTING = msg("Starting…")
_NO_SCRIPT = msg("This page needs JavaScript: open it in a browser, not in a preview.")
_LOADING_SCREEN = f"""
    <div id="loading-screen">
      <b>ejd</b>
      <div role="progressbar" aria-label="ejd" aria-valuenow="0">
        <i></i><i></i><i></i><i></i><i></i><i></i>
      </div>
      <div class="message" role="status">
        <p>{html.escape(_STARTING.en)} <span lang="ja">{html.escape(_STARTING.ja)}</span></p>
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
    style: str
    script: str
    icon: str
    licences: list[Licence]
    payloads: dict[str, bytes]

    @classmethod
    def build(cls, licences: list[Licence], payloads: dict[str, bytes]) -> "Page":
        template = (STATIC / "index.html").read_text(encoding="utf-8")
        statics = _statics()
        made: dict[str, object] = {"built:statics": statics, "built:japanese": script_translations()}
        [script] = bundle(BROWSER / "page" / "main.js", made=made)
        own = (BROWSER / "page" / "edition.css").read_text(encoding="utf-8")
        style = "".join(statics[name][1] for name in _STYLE_LINK.findall(template)) + own
        icon = base64.b64encode((STATIC / "icon.svg").read_bytes()).decode()
        # In a script element, "<!--" changes where the parser thinks that the element ends.
        script = script.replace("<!--", "\\x3C!--")
        return cls(
            _OTHER_LINKS.sub("", _STYLE_LINK.sub("", template)), style, script, icon, licences, payloads
        )

    @property
    def version(self) -> str:
        parts = [
            self.template,
            self.style,
            self.script,
            repr(self.licences),
            *map(digest, self.payloads.values()),
        ]
        return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]

    def html(self, whole: bool) -> bytes:
        """`whole`: the payloads are inside it. They come last, so that the rest is drawn meanwhile."""
        head = (
            f'<meta http-equiv="Content-Security-Policy" content="{self._policy(whole)}" />\n'
            f'<meta name="ejd-build" content="{self.version}" />\n'
            f'<link rel="icon" href="data:image/svg+xml;base64,{self.icon}" />\n'
            f"{'' if whole else _SITE_LINKS}\n"
            f"<style>{self.style}</style>\n"
        )
        texts = "".join(
            f"<details><summary>{html.escape(subject)}</summary><pre>{html.escape(text)}</pre></details>"
            for subject, text in self.licences
        )
        foot = (
            '<footer id="edition"></footer>\n'
            f'<dialog id="licences"><form method="dialog"></form><div lang="en">{texts}</div></dialog>\n'
            f'<script type="module">{self.script}</script>\n'
            + "".join(self._holder(name, whole) for name in self.payloads)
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

    def _holder(self, name: str, whole: bool) -> str:
        packed = self.payloads[name]
        share = len(packed) / sum(map(len, self.payloads.values()))
        place = "" if whole else f' data-file="{payload_file(name, packed)}" data-size="{len(packed)}"'
        content = base64.b64encode(packed).decode() if whole else ""
        attributes = f'type="text/plain" id="payload-{name}" data-share="{share:.4f}"{place}'
        return f"<script {attributes}>{content}</script>\n"

    def _policy(self, whole: bool) -> str:
        """Whatever a script might try, the browser lets the page reach no other site."""
        own = "" if whole else " 'self'"
        return (
            f"default-src blob: data:{own}; base-uri 'none'; form-action 'none'; worker-src blob:{own}; "
            f"script-src '{digest(self.script.encode())}' 'wasm-unsafe-eval'; "
            f"style-src '{digest(self.style.encode())}' blob:"
        )


def _statics() -> dict[str, tuple[str, str]]:
    """Every file under static/ that `locate` may be asked for."""
    paths = [path for path in sorted(STATIC.rglob("*")) if path.is_file()]
    sheets = [path for path in paths if path.suffix == ".css"]
    found = {path: ("text/css", text) for path, text in zip(sheets, bundle(*sheets), strict=True)}
    for path in paths:
        kind = mimetypes.guess_type(path)[0] or ""
        if kind == "image/svg+xml":
            found[path] = (kind, path.read_text(encoding="utf-8"))
        elif kind.startswith(("image/", "audio/", "font/")):
            found[path] = (kind, base64.b64encode(path.read_bytes()).decode())
    return {path.relative_to(STATIC).as_posix(): content for path, content in found.items()}


def digest(data: bytes) -> str:
    """As a content security policy and a request's `integrity` take it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
