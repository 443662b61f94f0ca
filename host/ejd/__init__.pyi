from ejd.api.charts import load_chart
from ejd.api.device import connect
from ejd.api.logbook import open_logbook
from ejd.core.errors import EjdError
from ejd_device import __version__

__all__ = ["EjdError", "__version__", "connect", "load_chart", "open_logbook"]
