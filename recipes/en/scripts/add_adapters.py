"""Give the teacher adapters, and a second treebank. Until it is trained, it predicts as before.

usage: add_adapters.py PIPELINE OUT
"""

import sys

import numpy as np
import spacy
from thinc.api import fix_random_seed

from spacy_stackparse.ml.network import network_of
from spacy_stackparse.ml.weights import Weights
from spacy_stackparse.training.optimization.fast_path import use_fast_path

# Text follows the conventions of the first.
TREEBANKS = ["ewt", "gum"]
LAYERS, RANK = 4, 32


def main(pipeline: str, out: str) -> None:
    fix_random_seed(0)
    nlp = spacy.load(pipeline)
    use_fast_path(nlp, False)
    encoder = nlp.get_pipe("stack_encoder").model
    settings = nlp.get_pipe_config("stack_encoder")["model"]

    network_of(encoder.layers[0]).add_adapters(LAYERS, RANK)
    settings["transformer"].update(adapted_layers=LAYERS, rank=RANK, lr_scale=1.0)

    network = network_of(encoder)
    embeddings = np.random.normal(0, 0.05, (2, settings["width"] - settings["state_width"]))
    embeddings[0] = 0
    arrays = {**network.weights.arrays, "treebanks.weight": embeddings.astype(np.float32)}
    network.weights = Weights(network.sizes | {"treebanks": len(TREEBANKS)}, arrays)
    settings.update({"@architectures": "stackparse.Encoder.v2", "treebanks": TREEBANKS})
    nlp.to_disk(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
