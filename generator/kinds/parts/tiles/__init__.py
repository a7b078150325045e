"""The heuristics of `kind: tiles` that are written in Python."""
