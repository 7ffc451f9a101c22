"""Save a copy of deepset's German BERT. Its config names no model type, which `AutoModel` needs.

usage: fetch_gbert.py FOLDER
"""

import sys

from transformers import BertModel, BertTokenizer

for part in (BertModel, BertTokenizer):
    part.from_pretrained("deepset/gbert-base").save_pretrained(sys.argv[1])
