"""The default input of the components that read the encoder."""

LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 416, "upstream": "*"}
