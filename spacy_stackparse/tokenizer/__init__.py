"""From text to tokens and words, by rules or by a learned cutter, and the rules of sentences."""
