"""Frozen transformers of the BERT family, in ONNX Runtime with int8 weights and no PyTorch."""
