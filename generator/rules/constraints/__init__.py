"""Puzzles that give each variable a value, and have no moves. Start reading at `spec.py`, and then `program.py`."""
