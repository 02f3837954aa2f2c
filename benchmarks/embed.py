"""Writes the banking77 texts as all-MiniLM-L6-v2 vectors. It downloads the model."""

import argparse

import numpy as np

from benchmarks.data import csv_rows
from benchmarks.text import MODEL
from sieved.intake.encoders import models

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", help="banking77.csv.gz")
    parser.add_argument("output", help="a .npy file")
    options = parser.parse_args()
    models.allow(MODEL)
    texts = [row["text"] for row in csv_rows(options.texts)]
    np.save(options.output, models.load(MODEL, None).encode(texts))
