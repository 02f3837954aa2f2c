"""Arrow. pyarrow is slow to load, so these modules are imported only when some comes."""
