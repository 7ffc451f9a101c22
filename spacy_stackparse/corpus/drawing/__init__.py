"""Trees as pictures: in characters for a terminal, and in SVG for every page."""

from .page import write as write_html
from .terminal import write as write_tree

__all__ = ["write_html", "write_tree"]
