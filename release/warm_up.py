"""Runs inside Pyodide. It starts the application once, so a module that cannot run there fails the build."""

import gc
import importlib
import json
import random
import sys
import tempfile

__all__ = ["warm_up"]


def warm_up() -> str:
    """Imports and caches all that a start needs. Returns the files of the imported modules, as JSON."""
    from ejd.browser.deferred import FOLDERS
    from ejd.browser.edition import Edition
    from ejd.core.decoding import decode_text
    from ejd.core.messages import msg

    def ignore(*_: object) -> None:
        pass

    edition = Edition("/home/ejd", ignore, ignore, ignore, ignore)
    edition.step()
    edition.app.close()
    edition.app.logbook.close()
    del edition
    decode_text("判定表".encode())  # as a start does once the owner has a chart
    msg("Close").say("ja")
    importlib.invalidate_caches()  # `after_snapshot` does so too, and the first call imports more modules
    setattr(tempfile, "_name_sequence", None)  # noqa: B010 (it holds a generator, and is made again on use)
    gc.collect()

    # `after_snapshot` seeds the module's own generator again. Any other would repeat at every start.
    generators = [found for found in gc.get_objects() if type(found) is random.Random]
    if len(generators) > 1:
        raise RuntimeError("A module holds a random.Random, which would repeat after the snapshot.")
    if early := [name for names in FOLDERS.values() for name in names if name in sys.modules]:
        raise RuntimeError(f"A start imports {early[0]}, which is to be loaded only on demand.")
    return json.dumps([getattr(module, "__file__", None) for module in list(sys.modules.values())])
