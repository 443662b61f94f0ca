"""What a player can do on every screen: requests in, events out, advanced by `App.step(now)`.

Nothing here, or imported from here, starts a thread, blocks or prints. A transport makes an `app.App`, and
passes its requests to `router.answer`.
"""
