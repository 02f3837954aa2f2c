"""Hosts reducers of every kind on a store: durability, idempotent writes and the cache."""
