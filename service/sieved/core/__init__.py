"""Objectives and streaming algorithms over arrays. No I/O and no clock."""
