"""The networks: a folder each, with its architecture, PyTorch module and ONNX predictor."""
