"""The browser edition's carrier: Python in a worker, the port over Web Serial, the files in IndexedDB."""
