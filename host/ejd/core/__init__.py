"""What every other package uses: errors, messages, paths, safe writes, text decoding, validation, Roll."""
