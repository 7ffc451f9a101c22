"""What the networks' predictors share: graphs, LSTMs and sessions of ONNX Runtime."""

import os

# ONNX Runtime reads this when it is imported, and otherwise reports its use over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
