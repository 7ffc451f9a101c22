"""Pretrained transformers as an input of the encoder.

`frozen` runs one in ONNX Runtime: `hub` finds its `checkpoint`, `conversion` makes `bert_graph`s of
that, and `reader` runs them. `module` trains what lies on top, and `predictor` applies it.
`tuned` trains a whole one, which `pretrained` holds in PyTorch. Both read `pieces`.
"""
