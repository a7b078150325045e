"""A maze with `tour`: the walker takes the maze's own steps, and must enter every free cell once."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from generator import limits
from generator.diagnostics import error
from generator.fields.field import Keys
from generator.kinds.parts.maze.board import CELL
from generator.kinds.parts.maze.tour_graph import Tour, neighbours_on, why_impossible
from generator.kinds.scenes import tour as scenes
from generator.kinds.shared.boards import Board, Square
from generator.kinds.shared.handling import Handling, Manner
from generator.kinds.shared.kind import PuzzleModel
from generator.language import _, sentences
from generator.rules.program import Program, State
from generator.rules.spec import Literal, MoveRule, Rules

NEXT_NUMBER = "order[row + dr][column + dc]"
# No two routes share a state, so a search with no guide gets nowhere however long it runs.
VISITS_BY_CELLS = {40: 10_000, 100: 4_000, limits.TOUR_CELLS: 1_000}
STATES_PER_VISIT = 5


def as_tour(
    maze: PuzzleModel, keys: Keys, board: Board, start: Square, ways: Sequence[Square], diagonal: Fraction
) -> PuzzleModel:
    if board.height * board.width > limits.TOUR_CELLS:
        raise keys["board"].error(f"a tour's board passes the limit of {limits.TOUR_CELLS} cells", "use a smaller one")
    is_closed = keys["tour"].choice(("open", "closed"), "kind of tour") == "closed"
    tour = Tour(board, start, is_closed, neighbours_on(board, ways, keys.truth("cut_corners", True)))
    is_knight = any(2 in way for way in ways)
    visits = next(visits for cells, visits in VISITS_BY_CELLS.items() if len(tour.neighbours) <= cells)
    goal_text = (
        _("Enter every free cell once, and then step back to the start.")
        if is_closed
        else _("Enter every free cell once.")
    )
    return replace(
        maze,
        rules=_rules(maze.rules, tour, diagonal),
        description=sentences(maze.description, _("The cells are numbered in the order entered.")),
        goal_text=goal_text,
        show_names={name: name for name in ("row", "column", "steps", "order")},
        scene=lambda program: scenes.small(tour, program),
        board=lambda program: scenes.large(tour, program, is_knight),
        handling=_lifted_king() if (1, 1) in ways else maze.handling,
        read_moves=_moves_to_cells,
        grid=None,
        consistent_heuristics=("remaining",),
        guide="warnsdorff",
        equally_good=_equally_good(tour) if diagonal == 1 else "",
        run_settings={"heuristic": {"children": "estimate"}},
        limits={"visits": visits, "states": STATES_PER_VISIT * visits},
        reversible=False,
        impossible=why_impossible(tour),
        assumptions=[*maze.assumptions, goal_text],
        observed={},
    )


def _lifted_king() -> Handling:
    """Dragged along the board, he would enter the cells beside each diagonal step."""
    invitation = _("Drag the walker one cell, or tap where it goes.")
    return Handling(Manner.JUMP, invitation, _("a step goes only to a cell that touches this one"), has_walker=True)


def _equally_good(tour: Tour) -> str:
    return sentences(
        _("Every tour enters the same cells, so none is better than another."),
        _("A closed tour and its reverse count as two.") if tour.is_closed and tour.length > 2 else None,
    )


def _rules(maze: Rules, tour: Tour, diagonal: Fraction) -> Rules:
    """`order` holds each cell's number in the tour, 0 until it is entered. A closed tour numbers its start twice."""
    board, (step,) = tour.board, maze.moves
    order = [
        [1 if (r, c) == tour.start else 0 if (r, c) in tour.neighbours else -1 for c in range(board.width)]
        for r in range(board.height)
    ]
    let: dict[str, Literal] = {name: value for name, value in maze.let.items() if name != "exits"}
    let |= {"length": tour.length, "nearness": _nearness(tour)}
    exits = f"sum({NEXT_NUMBER} <= {int(tour.is_closed)} for way, dr, dc in ways if {step.when})"
    return replace(
        maze,
        let=let,
        state={**maze.state, "steps": 0, "order": order},
        define={"exits": exits, "hopeless": _hopeless(step, tour)},
        moves=[_step(step, tour)],
        goal="steps == length",
        heuristics={
            "warnsdorff": "0 if steps == length else inf if hopeless "
            "else length - steps + 0.1 * exits + 0.01 * nearness[row][column]",
            "onward": "0 if steps == length else length - steps + 0.1 * exits",
            "remaining": f"{'diagonal * ' if diagonal < 1 else ''}{_cheapest_cell(tour)} * (length - steps)",
        },
        show='{[[n if n > 0 else "#" if n < 0 else "." for n in line] for line in order]}',
    )


def _cheapest_cell(tour: Tour) -> int:
    return min(int(sign) if sign.isdigit() else 1 for cell, sign in tour.board if cell in tour.neighbours)


def _step(step: MoveRule, tour: Tour) -> MoveRule:
    number, reasons = NEXT_NUMBER, dict(step.reasons)
    if tour.is_closed:
        reasons[_("the start must wait until every other cell is entered")] = f"({number} != 1 or steps == length - 1)"
    reasons[_("that cell has been entered already")] = f"{number} <= {int(tour.is_closed)}"
    do = [*step.do, "steps += 1", "order[row][column] = steps + 1"]
    return replace(step, when=" and ".join(reasons.values()), reasons=reasons, do=do)


def _hopeless(step: MoveRule, tour: Tour) -> str:
    """A cell needs a way in and a way out, but for the last of an open tour. And a closed tour needs a way home."""
    number = NEXT_NUMBER
    usable = f"({number} == 0 or {number} == steps + 1)" + (f" + ({number} == 1)" if tour.is_closed else "")
    missing = (
        f"sum(max(0, 2 - sum({usable} for way, dr, dc in ways if {step.when})) "
        f"for row in range({tour.board.height}) for column in range({tour.board.width}) "
        "if price[row][column] >= 0 and order[row][column] == 0)"
    )
    if not tour.is_closed:
        return f"exits == 0 or {missing} > 1"
    ways_home = " or ".join(f"order[{r}][{c}] in [0, steps + 1]" for r, c in tour.neighbours[tour.start])
    return f"exits == 0 or not ({ways_home or 'false'}) or {missing} > 0"


def _nearness(tour: Tour) -> list[list[int]]:
    """From 0 for the cells farthest from the start, to 9. Leaving the near ones for last keeps a way home open."""
    board, (row, column) = tour.board, tour.start
    away = [[(r - row) ** 2 + (c - column) ** 2 for c in range(board.width)] for r in range(board.height)]
    distances = sorted({distance for line in away for distance in line}, reverse=True)
    return [[10 * distances.index(distance) // len(distances) for distance in line] for line in away]


def _moves_to_cells(program: Program, state: State, text: str) -> list[str]:
    """For `replay("2,3 3,1")`."""
    help = 'give each cell as `row,column`, with spaces between the cells: `replay("2,3 3,1")`'
    if stray := CELL.sub("", text).strip(" ,;\n"):
        raise error(f"`{stray[:20]}` is not a cell", help=help)
    names = []
    for position, found in enumerate(CELL.finditer(text), 1):
        cell = int(found[1]) - 1, int(found[2]) - 1
        steps = {child[:2]: (name, child) for name, (_move, child, _cost) in program.named_steps(state)}
        if cell not in steps:
            others = ", ".join(f"`{r + 1},{c + 1}`" for r, c in steps)
            message = f"move {position} cannot go from {state[0] + 1},{state[1] + 1} to {cell[0] + 1},{cell[1] + 1}"
            raise error(message, help=f"it can go to {others}" if others else "no move is left")
        name, state = steps[cell]
        names.append(name)
    return names
