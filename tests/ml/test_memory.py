import platform

import numpy as np
import psutil
import pytest

from spacy_stackparse.ml.memory import release_free_pages


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc's heap is trimmed.")
def test_a_fragmented_heap_gives_its_free_pages_back():
    # Blocks this small stay on the heap, where those that are kept pin the gaps between them.
    blocks = [np.ones(100_000, dtype=np.uint8) for _ in range(2000)]
    kept = blocks[::10]
    del blocks
    before = psutil.Process().memory_info().rss
    release_free_pages()
    assert before - psutil.Process().memory_info().rss > 100_000_000
    assert all(block.all() for block in kept)
