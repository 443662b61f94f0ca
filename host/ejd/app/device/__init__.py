"""The Device screen: what `ejd flash`, `ejd doctor` and `ejd config` do, from the same code."""
