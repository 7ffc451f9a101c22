"""Which losses reach which parameters."""

import numpy as np
import pytest
import torch
from helpers import conllu, examples, initialised, network
from thinc.api import Adam
from torch.nn.functional import cross_entropy

from spacy_stackparse.doc import TAGS, read_tags, set_columns
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.training.data.tag_corpus import create_tag_corpus

LISTENERS = {"lemmatizer", "stack_tagger", "stack_parser"}


def randomised(nlp):
    """The biaffine layers start at zero, where no gradient would pass them."""
    torch.manual_seed(0)
    for parameter in network(nlp, "stack_parser").parameters():
        torch.nn.init.normal_(parameter, std=0.3)
    return nlp


def backpropagate(nlp, batch, only):
    nlp.update(batch, sgd=False, exclude=LISTENERS - set(only))
    # With a listener left out, the encoder waits until it is next used.
    nlp.get_pipe("stack_encoder").predict([])


def reached(nlp):
    encoder, own = network(nlp, "stack_encoder"), nlp.get_pipe("stack_parser").model.layers[0]
    parts = {
        "inputs": encoder.inputs,
        "tagger_lstm": encoder.lstm,
        "heads": network(nlp, "stack_tagger"),
        "parser_inputs": network_of(own).trainer.module if own.shims else torch.nn.Identity(),
        "tag_embeddings": network(nlp, "stack_parser").tags,
        "parser_lstm": network(nlp, "stack_parser").lstm,
    }
    found = set()
    for name, module in parts.items():
        if any(p.grad is not None and p.grad.any() for p in module.parameters()):
            found.add(name)
        module.zero_grad()
    return found


def test_gradients_equal_those_of_one_graph(treebank):
    nlp = randomised(initialised(treebank, narrow=False))
    (example,) = examples(nlp, treebank, limit=1)
    encoder, tagger, parser = (network(nlp, f"stack_{n}") for n in ("encoder", "tagger", "parser"))
    parameters = [*encoder.parameters(), *tagger.parameters(), *parser.parameters()]
    backpropagate(nlp, [example], ["stack_tagger", "stack_parser"])
    through_spacy = [parameter.grad.clone() for parameter in parameters]

    gold = example.reference
    lengths = np.array([len(sentence) for sentence in gold.sents])
    lexicon = nlp.get_pipe("stack_encoder").model.attrs["lexicon"]
    forms = lexicon.encode([token.text for token in gold], nlp.vocab, 0)
    (encoded,) = encoder(None, forms, np.arange(len(gold)), lengths)
    heads = np.array([0 if t.head == t else t.head.i - t.sent.start + 1 for t in gold])
    targets = [
        *(
            [tags.index(tag) for tag in read_tags(gold, name)]
            for name, tags in nlp.get_pipe("stack_tagger").tagsets.items()
        ),
        heads,
        [nlp.get_pipe("stack_parser").labels.index(token.dep_) for token in gold],
    ]
    rows = heads + np.repeat(np.cumsum(lengths + 1) - lengths - 1, lengths)
    scores = [*tagger(encoded, lengths, 0.0), *parser(encoded, [], lengths, rows, 0.0)]
    # A sum, like the losses of spaCy's own components.
    loss = sum(
        cross_entropy(matrix, torch.tensor(target), reduction="sum")
        for matrix, target in zip(scores, targets, strict=True)
    )
    for found, expected in zip(through_spacy, torch.autograd.grad(loss, parameters), strict=True):
        torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize(
    ("variant", "by_parser"),
    [
        ("stack-hidden", {"inputs", "tagger_lstm", "tag_embeddings", "parser_lstm"}),
        ("stack-discrete", {"inputs", "tag_embeddings", "parser_lstm"}),
        ("share-loose", {"inputs", "parser_lstm"}),
        ("share-tight", {"inputs", "tagger_lstm"}),
        ("basic", {"parser_inputs", "parser_lstm"}),
        ("pipeline", {"parser_inputs", "tag_embeddings", "parser_lstm"}),
    ],
)
def test_each_framework_shares_what_it_should(variant, by_parser, treebank):
    plain = {"corpora.train": {"@readers": "stackparse.Corpus.v1", "path": str(treebank)}}
    nlp = randomised(initialised(treebank, variant=variant, overrides=plain))
    batch = examples(nlp, treebank, limit=2)
    backpropagate(nlp, batch, ["stack_tagger"])
    assert reached(nlp) == {"inputs", "tagger_lstm", "heads"}
    for eg in batch:
        set_columns(eg.predicted, TAGS, {n: read_tags(eg.reference, n) for n in ("upos", "xpos")})
    backpropagate(nlp, batch, ["stack_parser"])
    assert reached(nlp) == by_parser


def test_a_tag_corpus_trains_its_head_and_the_encoder_and_nothing_else(treebank, tag_corpus):
    nlp = randomised(initialised(treebank, tagsets={"letters": str(tag_corpus)}))
    losses = nlp.update(list(create_tag_corpus(tag_corpus, "letters")(nlp))[:2], sgd=False)
    heads = network(nlp, "stack_tagger").heads
    assert [head.weight.grad is not None for head in heads] == [False, False, False, True]
    assert reached(nlp) == {"inputs", "tagger_lstm", "heads"}
    assert losses["stack_parser"] == losses["stack_splitter"] == losses["lemmatizer"] == 0


@pytest.mark.parametrize("frozen", [[], ["stack_parser"]])
def test_the_encoder_steps_on_time_and_with_its_last_listener_frozen(frozen, treebank):
    nlp, optimizer = initialised(treebank), Adam(0.01)
    table = network(nlp, "stack_encoder").inputs["word"].trained
    batch = examples(nlp, treebank, limit=2)
    if frozen:
        # As `spacy train` does it.
        nlp.update(batch, sgd=False, exclude=frozen)
        nlp.get_pipe("stack_encoder").finish_update(optimizer)
    else:
        nlp.update(batch, sgd=optimizer)
    assert table.weight.any()


@pytest.mark.parametrize(
    "text", ["1 No\n2 gold", "1 Alone _ NOUN NN _ 0 root", "1 Half _ _ NN _ 2 nsubj\n2 done _ VERB"]
)
def test_sparse_gold_trains_what_it_can(text, treebank, file):
    nlp = randomised(initialised(treebank))
    losses = nlp.update(examples(nlp, file("a.conllu", conllu(text))), sgd=False)
    assert np.isfinite(list(losses.values())).all()
    assert bool(reached(nlp)) == (losses["stack_parser"] > 0) == ("gold" not in text)
