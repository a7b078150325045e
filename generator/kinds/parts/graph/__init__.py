"""Reads the edges of `kind: graph`, and the borders of `kind: colouring`. Start reading at `edges.py`."""
