"""The browser edition's transport: Python in a worker, the port over Web Serial, the files in IndexedDB."""
