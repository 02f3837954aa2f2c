"""Parsed items to vectors, a type of input to a file."""
