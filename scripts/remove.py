"""Remove a folder that a step is about to make again, on any system.

usage: remove.py FOLDER
"""

import shutil
import sys

shutil.rmtree(sys.argv[1], ignore_errors=True)
