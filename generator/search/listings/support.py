"""What a listing calls besides the puzzle: `Node`, `expand`, `visit` and the rest. A program gets what it uses."""

import re
from decimal import Decimal
from functools import lru_cache
from textwrap import dedent

from generator.language import _
from generator.rules.program import Program, State
from generator.rules.python_source.helpers import comment, function
from generator.rules.python_source.wrapping import constant_lines
from generator.rules.values import Value, decimal_text
from generator.search.listings.inverted_moves import working_backwards
from generator.search.settings import Children
from generator.search.strategy import Strategy
from generator.search.way_back import WayBack

SIDE = """\
def __init__(self, roots, moves):
    self.moves, self.reached = moves, {root.state: root for root in roots}
    self.frontier = [(0, root.number, root) for root in self.reached.values()]

def add(self, node):
    self.reached[node.state] = node
    heappush(self.frontier, (node.g, node.number, node))

def lowest_g(self):
    return self.frontier[0][0]

def pop(self):
    node = heappop(self.frontier)[-1]
    while self.frontier and self.lowest_g() > self.reached[self.frontier[0][-1].state].g:
        heappop(self.frontier)  # REPLACED
    return node

def join(self, other, meeting):
    node, rest = self.reached[meeting], other.reached[meeting]
    while rest.parent:
        node, rest = Node(rest.parent.state, node, rest.g - rest.parent.g), rest.parent
    return node
"""


@lru_cache(maxsize=64)
def _function(heading: str, summary: str, body: str) -> str:
    return function(heading, summary, dedent(body).strip("\n").splitlines())


def _class(name: str, summary: str, body: list[str]) -> str:
    return function(name, summary, body).replace("def", "class", 1)


def node_class(listing: str) -> str:
    fields = {
        ".g": ("self.g = parent.g + cost if parent else 0", _("the cost so far")),
        ".h": ("self.h = estimate(state)", _("a guess at the cost still to come")),
        ".depth": ("self.depth = parent.depth + 1 if parent else 0", _("the moves so far")),
        ".number": ("self.number = next(Node.numbers)", _("a lower number is an older node")),
    }
    used = [f"    {code}  {comment(remark)}" for field, (code, remark) in fields.items() if field in names_in(listing)]
    counter = ["numbers = count()"] if ".number" in names_in(listing) else []
    body = [
        *counter,
        "",
        "def __init__(self, state, parent=None, cost=0):",
        "    self.state, self.parent = state, parent",
    ]
    return _class("Node", _("A state, and how the search got there."), body + used)


@lru_cache(maxsize=256)
def names_in(code: str) -> frozenset[str]:
    """Its names, and its attributes with their dots. The code must be our own, with no author's text in it."""
    return frozenset(re.findall(r"\.?\w+", re.sub(r'#.*|""".*"""', "", code)))


def expand_function(run: Strategy) -> str:
    parameters, moves = "node", "successors(node.state)"
    if run.loop.two_sided:
        parameters, moves = "node, moves", "moves(node.state)"
    body = []
    if run.children is Children.REVERSED:
        parameters += ", reverse"
        body = [f"steps = list({moves})", "if reverse:", "    steps.reverse()"]
    elif run.children is not Children.LISTED:
        parameters += ", order"
        body = [f"steps = sorted({moves}, key=lambda step: order(step[1]))"]
    body.append(f"return [Node(child, node, cost) for name, child, cost in {'steps' if body else moves}]")
    return function(f"expand({parameters})", _("A child for each legal move."), body)


def route_function() -> str:
    body = """
        states = []
        while node:
            states.append(node.state)
            node = node.parent
        return states[::-1]
    """
    return _function("route(node)", _("The states from the start to a node."), body)


def visit_function() -> str:
    body = """
        global visits
        if visits == MOST_VISITS:
            raise TimeoutError
        visits += 1
    """
    return _function("visit(node)", _("Counts a visit. Add print(show(node.state)) to watch the search."), body)


def alphabetical_function() -> str:
    body = """
        parts = re.split('([0-9]+)', show(state).casefold())
        return [(len(part), part) if i % 2 else part for i, part in enumerate(parts)], show(state)
    """
    return _function("alphabetical(state)", _("The order of names: letter case aside, and 9 before 10."), body)


def going_backwards(program: Program, way_back: WayBack) -> list[str]:
    """`GOALS`, `predecessors` and `Side`, for a search from both ends."""
    data = constant_lines("GOALS = ", tuple(_as_python(program, goal) for goal in way_back.goals), rows_apart=False)
    if way_back.arrivals is not None:
        rows = tuple(
            (_as_python(program, before), _as_python(program, state), _cost(program, cost))
            for state, steps in way_back.arrivals.items()
            for _move, before, cost in steps
        )
        data += constant_lines("ARRIVALS = ", rows, rows_apart=False)
        body = "return [(None, before, cost) for before, after, cost in ARRIVALS if after == state]"
    elif way_back.candidates is not None:
        body = working_backwards(program, way_back.candidates)
    elif program.uniform_cost is not None:
        data.append("predecessors = successors  " + comment(_("every move can be undone")))
        body = ""
    else:
        body = """
            for before in dict.fromkeys(child for name, child, cost in successors(state)):
                yield from ((name, before, cost) for name, after, cost in successors(before) if after == state)
        """
    summary = _("Each move that leads to a state, and where it comes from.")
    side = _("One of the two searches, with the cheapest node of each state that it has reached.")
    return [
        "\n".join(data),
        *([_function("predecessors(state)", summary, body)] if body else []),
        _class("Side", side, ["", *SIDE.replace("# REPLACED", comment(_("a cheaper route was found"))).splitlines()]),
    ]


def _cost(program: Program, scaled: int) -> int | Decimal:
    return Decimal(decimal_text(scaled, program.scale)) if scaled % program.scale else scaled // program.scale


def _as_python(program: Program, state: State) -> Value:
    """A state as the puzzle's Python holds it."""
    values = tuple(program.variables_in(state).values())
    return values[0] if len(values) == 1 else values
