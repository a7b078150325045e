"""The searches. Read `methods.py` first, and then a method's loop in `loops/`.

`tree.py` visits and expands nodes for every loop, and `view.py` is how the figures see a finished search.
"""
