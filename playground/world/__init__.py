"""Scenes as plain data, the motion primitives, and the two worlds that carry them out."""
