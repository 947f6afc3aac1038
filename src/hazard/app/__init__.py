"""The pages with no server: rooms in a browser's worker, and IndexedDB as their store."""
