"""Bodies and Python objects to a checked `Batch`."""
