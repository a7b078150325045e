"""What a careful programmer would write by hand for one puzzle. Each search returns its number of visits."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count, permutations

Board = tuple[int, ...]
START, GOAL = (8, 6, 7, 2, 5, 4, 3, 0, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)
NEXT_TO = [
    [to for to in (at - 3, at + 3, at - 1, at + 1) if 0 <= to < 9 and (to // 3 == at // 3 or to % 3 == at % 3)]
    for at in range(9)
]
AWAY = [
    [tile and abs(at // 3 - (tile - 1) // 3) + abs(at % 3 - (tile - 1) % 3) for tile in range(9)] for at in range(9)
]


def slides(board: Board) -> list[Board]:
    blank, children = board.index(0), []
    for to in NEXT_TO[blank]:
        child = list(board)
        child[blank], child[to] = child[to], 0
        children.append(tuple(child))
    return children


def manhattan(board: Board) -> int:
    return sum([away[tile] for away, tile in zip(AWAY, board, strict=False)])


def breadth_first() -> int:
    parents, queue, visits = {START: START}, deque([START]), 0
    while queue:
        visits += 1
        if (board := queue.popleft()) == GOAL:
            break
        for child in slides(board):
            if child not in parents:
                parents[child] = board
                queue.append(child)
    return visits


def depth_first(postponing: bool = False) -> int:
    parents: dict[Board, Board] = {}
    stack, aside = [(manhattan(START), START, START)], list[tuple[int, Board, Board]]()
    while stack or aside:
        h, board, parent = stack.pop() if stack else heappop(aside)
        if board in parents:
            continue
        parents[board] = parent
        if board == GOAL:
            break
        for child in reversed(slides(board)):
            if child not in parents:
                if postponing and (guess := manhattan(child)) > h:
                    heappush(aside, (guess, child, board))
                else:
                    stack.append((guess if postponing else 0, child, board))
    return len(parents)


def best_first(priority: Callable[[int, Board], int], to_the_end: bool = False) -> int:
    costs, parents, heap, ticket, visits = {START: 0}, {}, [(0, 0, 0, START)], count(1), 0
    while heap:
        _, _, g, board = heappop(heap)
        if g > costs[board]:
            continue
        visits += 1
        if board == GOAL and not to_the_end:
            break
        for child in slides(board):
            if g + 1 < costs.get(child, 1 << 30):
                costs[child], parents[child] = g + 1, board
                heappush(heap, (priority(g + 1, child), next(ticket), g + 1, child))
    return visits


def deepening(informed: bool, most_visits: int, bound: int = 0) -> int:
    route, visits = {START}, 0

    def visit(board: Board, g: int) -> bool:
        nonlocal visits
        visits += 1
        if board == GOAL or visits >= most_visits:
            return True
        for child in slides(board) if informed or g < bound else ():
            if child not in route and not (informed and g + 1 + manhattan(child) > bound):
                route.add(child)
                if visit(child, g + 1):
                    return True
                route.remove(child)
        return False

    bound = manhattan(START) if informed else bound
    while not visit(START, 0):
        bound += 2 if informed else 1
    return visits


def beam(width: int) -> int:
    parents, level, visits = {START: START}, [START], 0
    while level:
        following = []
        for board in level:
            visits += 1
            if board == GOAL:
                return visits
            for child in slides(board):
                if child not in parents:
                    parents[child] = board
                    following.append(child)
        level = sorted(following, key=manhattan)[:width]
    return visits


def bidirectional() -> int:
    near, far, visits = ({START: START}, [START]), ({GOAL: GOAL}, [GOAL]), 0
    while True:
        (parents, level), following = near, []
        for board in level:
            visits += 1
            for child in slides(board):
                if child in far[0]:
                    return visits
                if child not in parents:
                    parents[child] = board
                    following.append(child)
        near, far = far, (parents, following)


def hanoi_states(discs: int) -> int:
    seen = {start := (0,) * discs}
    queue, pairs = deque([start]), list(permutations(range(3), 2))
    while queue:
        pegs = queue.popleft()
        tops = [pegs.index(peg) if peg in pegs else discs for peg in range(3)]
        for source, target in pairs:
            if (disc := tops[source]) < tops[target] and (
                child := (*pegs[:disc], target, *pegs[disc + 1 :])
            ) not in seen:
                seen.add(child)
                queue.append(child)
    return len(seen)
