"""Prune a pipeline's `.v1` tagger and parser to the narrow `.v2` ones, as a student's start.

Each layer keeps its most telling units, and the next is refitted by least squares to give on the
corpus what it gave before. The result needs training: the parser doesn't yet heed the tags.
"""

from copy import deepcopy
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.util import load_model_from_config
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from spacy_stackparse.ml.network import network_of
from spacy_stackparse.ml.pytorch.packing import Packing
from spacy_stackparse.ml.words import Ints, Words
from spacy_stackparse.training.configs import SIZES
from spacy_stackparse.training.data.readers import create_reader

DOCS = 150
NARROW = SIZES["compact"]["narrow"]
# The bottleneck starts where its tanh is nearly straight.
BOTTLENECK_DEVIATION = 0.45
DIRECTIONS = ("", "_reverse")


def fit(inputs: Tensor, outputs: Tensor) -> tuple[Tensor, Tensor]:
    """The weight and bias of a ridge regression."""
    centred = inputs - inputs.mean(0)
    gram = (centred.T @ centred).double()
    gram += 1e-3 * gram.diagonal().mean() * torch.eye(len(gram))
    weight = torch.linalg.solve(gram, (centred.T @ outputs).double()).T.float()
    return weight, outputs.mean(0) - weight @ inputs.mean(0)


def assign(layer: Any, weight: Tensor, bias: Tensor) -> None:
    layer.weight[: len(weight)], layer.bias[: len(bias)] = weight, bias


def telling(units: Tensor, outputs: Tensor, count: int) -> Tensor:
    """`count` columns of `units`, chosen one by one for what they explain of `outputs`."""
    centred = units - units.mean(0)
    gram, cross, chosen = (centred.T @ centred).double(), (centred.T @ outputs).double(), []
    for _ in range(count):
        gains = cross.square().sum(1) / (gram.diagonal() + 1e-3)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        shares = gram[:, best, None] / (gram[best, best] + 1e-3)
        gram, cross = gram - shares * gram[best], cross - shares * cross[best]
    return torch.tensor(sorted(chosen))


def centred_scores(scores: Tensor) -> Tensor:
    return scores - scores.mean(1, keepdim=True)


def narrow_tagger(old: Any, new: Any, encoded: Tensor) -> None:
    states = encoded[:, -old.state_width :]
    hidden = torch.cat([head[:2](states) for head in old.heads], dim=1)
    scores = [centred_scores(head(states)) for head in old.heads]
    alike = torch.cat([part / part.norm() for part in scores], dim=1)
    kept = telling(hidden, alike, new.hidden.out_features)
    weight = torch.cat([head[0].weight for head in old.heads])
    assign(new.hidden, weight[kept], torch.cat([head[0].bias for head in old.heads])[kept])
    for head, target in zip(new.heads, scores, strict=True):
        assign(head, *fit(hidden[:, kept], target))


def narrow_parser(old: Any, new: Any, encoded: Tensor, lengths: Ints) -> None:
    packing = Packing(lengths + 1, encoded.device)
    words = packing.position.nonzero().squeeze(1)
    inputs = old.root.repeat(len(packing.position), 1).index_copy_(0, words, encoded)
    states = narrow_lstm(old, new, inputs, packing)
    roles = old.roles(old.lstm(inputs, packing))
    dependent, head, *for_labels = leaky_relu(roles, 0.1).split(old.role_widths, dim=1)
    queries, (wide, _, label_width, _), width = old.arc(dependent), old.role_widths, NARROW["arc"]
    as_dependent = telling(dependent, queries @ head[::20].T, width)
    as_head = telling(head, head @ queries[::20].T, width)
    keys = fit(head[:, as_head], head)[0]
    assign(new.arc, *fit(dependent[:, as_dependent], queries @ keys))
    # The labels' roles are wider than before, so some are there twice.
    again = torch.arange(NARROW["label"]) % label_width
    rows = [as_dependent, wide + as_head, 2 * wide + again]
    rows.append(
        2 * wide + label_width + (again + torch.arange(len(again)) // label_width) % label_width
    )
    assign(new.roles, *fit(states, roles[:, torch.cat(rows)]))

    heads = words - packing.position[words] + old.score_arcs(encoded, [], lengths)[0].argmax(1)
    (scores,) = old.score_labels(for_labels[0][words], for_labels[1][heads])
    *_, dependent, head = leaky_relu(new.roles(states), 0.1).split(new.role_widths, dim=1)
    pairs = [dependent[words] * head[heads], dependent[words], head[heads]]
    assign(new.label, *fit(torch.cat(pairs, dim=1), centred_scores(scores)))
    for table in new.tags.parameters():
        table.zero_()


def narrow_lstm(old: Any, new: Any, inputs: Tensor, packing: Packing) -> Tensor:
    """Gives the new states."""
    first = old.lstm.layers[0]
    reading = torch.cat([first.weight_ih_l0, first.weight_ih_l0_reverse])
    gates = (inputs - inputs.mean(0)) @ reading.T
    axes = torch.linalg.eigh(gates.T @ gates).eigenvectors[:, -new.bottleneck.out_features :]
    # Mixed, all the columns matter alike, which suits eight bits.
    axes = axes @ nn.init.orthogonal_(torch.empty(axes.shape[1], axes.shape[1]))
    weight = axes.T @ reading * (BOTTLENECK_DEVIATION / (gates @ axes).std(0))[:, None]
    assign(new.bottleneck, weight, -weight @ inputs.mean(0))
    new.root[:] = new.bottleneck(old.root)

    narrow, readers = new.bottleneck(inputs).tanh(), [*old.lstm.layers[1:], old.roles]
    for wide, layer, reader in zip(old.lstm.layers, new.lstm.layers, readers, strict=True):
        states = run_layer(old.lstm, wide, inputs, packing)
        reading = torch.cat(
            [w for n, w in reader.named_parameters() if "weight_hh" not in n and w.ndim == 2]
        )
        for end, own, read in zip(DIRECTIONS, states.chunk(2, 1), reading.chunk(2, 1), strict=True):
            ih, hh, *biases = (
                getattr(wide, f"{n}_l0{end}")
                for n in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            )
            kept = telling(own, own @ torch.cat([read, hh]).T, layer.hidden_size)
            rows = torch.cat([kept + gate * wide.hidden_size for gate in range(4)])
            from_input, from_state = (
                fit(narrow, inputs @ ih[rows].T),
                fit(own[:, kept], own @ hh[rows].T),
            )
            getattr(layer, f"weight_ih_l0{end}")[:] = from_input[0]
            getattr(layer, f"weight_hh_l0{end}")[:] = from_state[0]
            getattr(layer, f"bias_ih_l0{end}")[:] = (
                sum(biases)[rows] + from_input[1] + from_state[1]
            )
        inputs, narrow = states, run_layer(new.lstm, layer, narrow, packing)
    return narrow


def run_layer(lstm: Any, layer: nn.Module, inputs: Tensor, packing: Packing) -> Tensor:
    alone = deepcopy(lstm)
    alone.layers = nn.ModuleList([layer])
    return alone(inputs, packing)


def with_narrow_networks(old: Any) -> Any:
    """A copy, whose tagger and parser have random weights."""
    config, names = old.config.copy(), ["stack_tagger", "stack_parser"]
    tagger, parser = (config["components"][name] for name in names)
    tagger["model"] |= {
        "@architectures": "stackparse.Tagger.v2",
        "hidden_width": NARROW["tagger_mlp"],
    }
    tagger["annotate_in_update"], parser["tag_inputs"] = True, ["upos", tagger["tag_head"]]
    parser["model"] = {key: parser["model"][key] for key in ("tok2vec", "bfloat16")}
    parser["model"]["@architectures"] = "stackparse.BiaffineParser.v2"
    new = load_model_from_config(config, meta=dict(old.meta), auto_fill=True)
    new.from_bytes(old.to_bytes(exclude=names), exclude=names)
    tagsets, labels = old.get_pipe("stack_tagger").tagsets, old.get_pipe("stack_parser").labels
    tag_inputs = {name: tagsets[name] for name in parser["tag_inputs"]}
    sizes = (
        [len(tags) for tags in tagsets.values()],
        {"labels": len(labels), "tag_counts": [len(tags) + 1 for tags in tag_inputs.values()]},
    )
    for name, counts in zip(names, sizes, strict=True):
        component = new.get_pipe(name)
        component.cfg = deepcopy(old.get_pipe(name).cfg)
        component.model.init(component.model, X=[], Y=counts)
    new.get_pipe("stack_parser").cfg["tag_inputs"] = tag_inputs
    return new


@torch.no_grad()
def pruned(old: Language, corpus: Path) -> Language:
    torch.manual_seed(0)
    new = with_narrow_networks(old)
    examples = list(create_reader(corpus)(old))
    spread = islice(examples, 0, None, max(1, len(examples) // DOCS))
    words = Words(example.predicted for example in spread)
    encoded = torch.from_numpy(np.concatenate(old.get_pipe("stack_encoder").predict(words.docs)))

    def modules(name: str) -> list[Any]:
        return [network_of(nlp.get_pipe(name).model).trainer.module for nlp in (old, new)]

    narrow_tagger(*modules("stack_tagger"), encoded)
    narrow_parser(*modules("stack_parser"), encoded, words.lengths)
    return new
