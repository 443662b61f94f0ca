"""Dan-no-ura beside the owner's own board: the turn, the tide and the losses."""
