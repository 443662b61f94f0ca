"""The firmware rolls without the companion, which fetches those rolls once it is there."""

import math

from playwright.sync_api import expect

from tests.support.site.harness import Harness
from tests.support.site.player import backed_up_rolls, roll, shown_faces, wait_until_ready

# As on a browser whose WebAssembly cannot compile Pyodide. It is put before the companion's own script.
BREAK_PYODIDE = """
const scripts = new Map();
const createObjectURL = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  const address = createObjectURL(blob);
  scripts.set(address, blob);
  return address;
};
const fault = `{
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (bytes, imports) => {
    if (bytes.byteLength > 1e6) throw new WebAssembly.CompileError("too large");
    return instantiate(bytes, imports);
  };
}`;
window.Worker = class extends Worker {
  constructor(address, options) {
    const broken = new Blob([fault, scripts.get(address)], { type: "text/javascript" });
    super(options.name === "companion" ? createObjectURL(broken) : address, options);
  }
};"""


def numbered_faces(page):
    return [(stored["number"], stored["face"]) for stored in backed_up_rolls(page)]


def test_rolls_made_while_the_link_is_cut_are_each_stored_once(chromium, host):
    host.byte_limit = 500_000
    page = chromium.open(f"{host.url}#roll", ready=False)
    faces = [roll(page), roll(page)]
    expect(page.locator("#notices")).to_contain_text("download did not finish")
    assert shown_faces(page) == faces

    host.byte_limit = math.inf
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_ready(page)
    expect(page.locator("#notices")).to_be_empty()
    page.reload()
    faces.append(roll(page))
    wait_until_ready(page)
    assert numbered_faces(page) == list(enumerate(faces, 1))


def test_it_rolls_without_pyodide_and_a_killed_browser_loses_nothing(chromium, single_file):
    page = chromium.open(single_file, script=BREAK_PYODIDE, ready=False)
    expect(page.locator("#notices")).to_contain_text("CompileError: too large")
    faces = [roll(page), roll(page)]
    chromium.kill()
    assert numbered_faces(chromium.open(single_file)) == list(enumerate(faces, 1))


def test_it_rolls_offline_after_a_visit_too_short_for_the_companion(chromium):
    with Harness() as host:
        host.instead_of = lambda path: ("text/plain", b"") if "/core-" in path else None
        page = chromium.open(host.url, ready=False)
        page.wait_for_function("() => navigator.serviceWorker.controller !== null")
        chromium.close()
    page = chromium.open(host.url, ready=False)
    expect(page.locator("#notices")).to_contain_text("download did not finish")
    assert [roll(page)] == shown_faces(page)


def test_the_first_drawing_of_the_device_is_the_one_that_stays(chromium, host):
    """Each change behind the loading screen paints the whole case again, while the device is starting."""
    look = """() => ({
      box: document.querySelector(".toy").getBoundingClientRect().toJSON(),
      buttons: document.querySelectorAll(".push:enabled, #header button").length,
    })"""
    at_first = f"""new MutationObserver((_, observer) => {{
      if (!document.querySelector(".toy")) return;
      observer.disconnect();
      requestAnimationFrame(() => {{ window.atFirst = ({look})(); }});
    }}).observe(document, {{ subtree: true, childList: true }});"""
    page = chromium.open(f"{host.url}#roll", script=at_first)
    assert page.evaluate("atFirst") == page.evaluate(look)
