"""Search over partial assignments. The loops are the usual ones; `branching.py` makes their children."""
