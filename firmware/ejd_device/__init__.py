"""The judgment device. The same code runs on a Pico, on a Raspberry Pi's pins and as the virtual device."""

__version__ = "0.3.0"
