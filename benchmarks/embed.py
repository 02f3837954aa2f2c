"""Writes the banking77 texts as all-MiniLM-L6-v2 vectors. Needs onnxruntime, tokenizers and
huggingface_hub, and downloads the model."""

import argparse

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from benchmarks.data import csv_rows

MODEL = "Xenova/all-MiniLM-L6-v2"

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", help="banking77.csv.gz")
    parser.add_argument("output", help="a .npy file")
    options = parser.parse_args()
    tokenizer = Tokenizer.from_pretrained(MODEL)
    tokenizer.padding = None
    encode = tokenizer.compile().encode
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    vectors = []
    for row in csv_rows(options.texts):
        ids = np.array([encode(row["text"]).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        vectors.append(mean / np.linalg.norm(mean))
    np.save(options.output, np.float32(vectors))
