"""The parts of `kind: grid`. Start reading at `board.py`, and then `patterns.py`."""
