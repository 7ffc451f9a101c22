"""The predictors: the networks of `nn` in ONNX Runtime, built from the same weights."""

import os

# ONNX Runtime reads this when it is imported, and otherwise reports its use over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
