"""The summary reducer, and the library's face of it."""

from sieved.summary.summarizer import Exemplar, Summarizer, Summary

__all__ = ["Exemplar", "Summarizer", "Summary"]
