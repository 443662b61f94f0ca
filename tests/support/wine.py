"""Paths as a program under Wine sees them."""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")
