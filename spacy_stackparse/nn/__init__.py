"""Plain PyTorch modules. Every sequence batch is flat: one row an item, plus the lengths."""
