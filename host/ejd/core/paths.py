"""Where the user's own files live. EJD_HOME moves all of them into one folder."""

import os
from pathlib import Path

import platformdirs

ARRIVING = "arriving"  # in the data folder: the charts and maps of an import that is not finished


def data_dir() -> Path:
    home = os.environ.get("EJD_HOME")
    return Path(home) if home else platformdirs.user_data_path("ejd", appauthor=False)


def cache_dir() -> Path:
    home = os.environ.get("EJD_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("ejd", appauthor=False)


def default_logbook() -> Path:
    return data_dir() / "logbook.sqlite"
