"""The large parts that few requests need. The worker loads one when it is first asked for."""

import importlib

__all__ = ["FOLDERS", "DeferredParts", "NotLoaded"]

# Where each part's files are, under the application's folder. A top-level folder is a package.
FOLDERS = {
    "pdf": ("reportlab", "fontTools", "PIL"),
    "spreadsheet": ("openpyxl", "et_xmlfile"),
    "images": ("ejd/firmware/images",),
}


class NotLoaded(BaseException):
    """Abandons a request until its part is there. Not an Exception, so that no handler catches it."""

    def __init__(self, part: str) -> None:
        self.part = part


class DeferredParts:
    """A finder for `sys.meta_path`, which stops the import of a package that is not loaded yet."""

    def __init__(self) -> None:
        self._missing = set(FOLDERS)

    def require(self, part: str) -> None:
        if part in self._missing:
            raise NotLoaded(part)

    def mark_loaded(self, part: str) -> None:
        self._missing.discard(part)
        importlib.invalidate_caches()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        for part, folders in FOLDERS.items():
            if name in folders:
                self.require(part)
