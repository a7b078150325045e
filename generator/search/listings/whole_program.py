"""A run as a program that stands alone: the puzzle, the listing, and a few lines to run it."""

from generator.language import _
from generator.rules.program import Program
from generator.rules.python_source.helpers import comment, function
from generator.search.listings import support
from generator.search.listings.listing import Listing, as_text
from generator.search.listings.parts import BEST_SOLUTION
from generator.search.strategy import Strategy
from generator.search.way_back import WayBack

IMPORTS = {
    "re": "import re",
    "sys": "import sys",
    "threading": "import threading",
    "deque": "from collections import deque",
    "heappop": "from heapq import heappop, heappush",
    "count": "from itertools import count",
    "inf": "from math import inf",
}
# Windows allows a thread less than 256 MB.
ROOM_TO_RECURSE = """\
sys.setrecursionlimit(MOST_VISITS + 100)
threading.stack_size(250 * 2**20)
threading.Thread(target=main).start()"""


def whole_program(
    program: Program, puzzle: str, run: Strategy, lines: Listing, most_visits: int, way_back: WayBack | None
) -> str:
    """`puzzle` is the puzzle's half, from a `PuzzleModule`."""
    helpers = [line.helper for line in lines if line.helper]
    listing = "\n\n".join([*helpers, as_text(lines)])
    backwards = support.going_backwards(program, way_back) if way_back else []
    search = [
        support.node_class(listing + (support.SIDE if way_back else "")),
        support.expand_function(run),
        *([support.route_function()] if "route" in support.names_in(listing) else []),
        support.visit_function(),
        *([support.alphabetical_function()] if "alphabetical" in support.names_in(listing) else []),
        listing,
        _main(run),
    ]
    our_code = "\n".join([*search, support.SIDE if way_back else ""])
    imports = [line for name, line in IMPORTS.items() if name in support.names_in(our_code)]
    if way_back and program.scale > 1 and "from decimal import" not in puzzle:
        imports.append("from decimal import Decimal")
    heading = comment(_("%(method)s. Run this file with Python 3.9 or later.", method=run.title))
    opening = "\n".join([heading, *imports]) + ("\n" if puzzle.startswith("from ") else "\n\n") + puzzle.rstrip()
    counters = f"MOST_VISITS = {most_visits:_}\nvisits = 0"
    return "\n\n".join([opening, *backwards, counters, *search]) + "\n"


def _main(run: Strategy) -> str:
    stopped = _("The search was stopped at a limit.")
    body = [
        "try:",
        "    goal = search(Node(START))",
        "except TimeoutError:",
        f"    print({stopped!r}, file=sys.stderr)",
        f"    goal = {BEST_SOLUTION if run.method.exhaustive else None}",
        "states, node = [], goal",
        "while node:",
        "    states.append(show(node.state))",
        "    node = node.parent",
        "print(*reversed(states), f'moves={len(states) - 1 if goal else None} visited={visits}', sep='\\n')",
    ]
    start = ["main()"]
    if run.loop.recursive:
        start = [
            comment(_("A long route needs as many calls at once, so make room for them.")),
            *ROOM_TO_RECURSE.splitlines(),
        ]
    return (
        function("main()", "", body) + "\n\nif __name__ == '__main__':\n" + "\n".join(f"    {line}" for line in start)
    )
