"""The Battle of Dan-no-ura (Epoch, 1984)."""
