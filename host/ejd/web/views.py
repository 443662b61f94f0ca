"""The released name of the list of tabs."""

from ejd.app.tabs import TABS

VIEWS = TABS
