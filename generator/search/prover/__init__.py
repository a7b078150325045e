"""Proves the best cost of a puzzle that is too large to survey. Start reading at `proof.py`."""
