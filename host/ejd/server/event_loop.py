"""The event loop that serves the page."""

import asyncio
from collections.abc import Coroutine
from typing import Any

__all__ = ["run_serving"]


def run_serving(serving: Coroutine[Any, Any, None]) -> None:
    """Windows' default loop closes its listener for good when a client drops while it is being accepted
    (python/cpython#93821), as a phone that leaves the Wi-Fi does. The selector loop carries on.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)
