"""The tokenizer: a language's rules, adjusted to a treebank."""
