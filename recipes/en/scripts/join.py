"""usage: join.py OUT FILE..."""

import sys
from pathlib import Path

if __name__ == "__main__":
    out, *parts = map(Path, sys.argv[1:])
    out.write_bytes(b"".join(part.read_bytes() for part in parts))
