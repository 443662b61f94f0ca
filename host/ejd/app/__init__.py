"""What a player can do, behind every screen: requests in, news out, advanced by `Table.step(now)`.

Nothing here, or imported from here, starts a thread, waits or prints. `tabs` is the way in for a transport.
"""
