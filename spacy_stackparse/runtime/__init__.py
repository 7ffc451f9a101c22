"""The fast path: the networks of `nn`, for prediction only, in ONNX Runtime with int8 weights."""
