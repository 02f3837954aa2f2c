"""Bodies and Python objects to parsed items, a format to a file."""
