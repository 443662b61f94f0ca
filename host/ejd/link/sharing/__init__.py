"""One device for many programs.

The program that has the port is the *owner*: it alone talks to the device and stores its rolls. The others
are *guests*. They send it their requests over a local socket, and read the rolls from its logbook. `ejd play`
is always an owner, and any other program gives way to it.
"""
