"""Numbers and times, in the ways that they are written."""
