"""Pretrained transformers as an input of the encoder: frozen in ONNX Runtime, or in PyTorch."""
