import numpy as np
from helpers import examples, initialised
from thinc.api import Adam

from spacy_stackparse.ml.network import network_of

TEXTS = ["The big dog saw the cats. The robots helped the bird.", "Yaks", "The cat.\n\nA dog"]


def test_the_fused_lstm_gives_pytorchs_scores(treebank):
    nlp = initialised(treebank)
    nlp.update(examples(nlp, treebank, limit=2), sgd=Adam(0.05))
    splitter, docs = nlp.get_pipe("stack_splitter"), list(map(nlp.make_doc, TEXTS))
    expected = splitter.predict(docs).scores[0]
    network_of(splitter.model).set_fast(True)
    np.testing.assert_allclose(splitter.predict(docs).scores[0], expected, atol=1e-4)


def test_no_state_passes_from_one_text_to_the_next(english):
    splitter, texts = english.get_pipe("stack_splitter"), [TEXTS[0], TEXTS[2], TEXTS[0]]
    docs = list(map(english.make_doc, texts))
    alone = np.concatenate([splitter.predict([doc]).scores[0] for doc in docs])
    np.testing.assert_allclose(splitter.predict(docs).scores[0], alone, atol=1e-5)
