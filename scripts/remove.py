"""Remove the folders that a step is about to make again, on any system.

usage: remove.py FOLDER...
"""

import shutil
import sys

for folder in sys.argv[1:]:
    shutil.rmtree(folder, ignore_errors=True)
