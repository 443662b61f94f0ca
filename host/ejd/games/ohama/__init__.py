"""March of Ohama-no-miko (Donald Booth, Wargame Japanese History 19, 2013)."""
