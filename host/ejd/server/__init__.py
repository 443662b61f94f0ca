"""The HTTP transport of `ejd play`: it serves the page, the routes and the events."""
