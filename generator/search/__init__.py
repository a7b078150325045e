"""The searches. Read `methods.py` first, and then a method's loop in `loops/`.

`solve.py` runs a loop. `tree.py` visits and expands nodes for every loop, and `repeats.py` is what it remembers.
`listings/` writes each loop as the Python that a page shows, and `view.py` is how figures see a finished search.
The survey of a whole space, from `survey.py` on, is separate from all this.
"""
