"""How the tests start Chromium."""

from tests.support.tools import need

WHOLE = ("chromium", "chromium-browser", "google-chrome")


def launch_options(whole=False):
    """The headless shell takes less than half the CPU; only the `whole` browser has a user's settings."""
    executable = need(*WHOLE) if whole else need("chromium-headless-shell", *WHOLE)
    # Optimising Pyodide's code costs more than a short test gains by it.
    flags = ["--disable-gpu", "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up"]
    return {"executable_path": executable, "args": flags}
