"""The script that the browser follows through a search: for each moment, a sentence, the lit lines and the stack."""

from collections import defaultdict
from typing import NamedTuple

from generator.figures.shared import steps
from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Item
from generator.language import _, sentences
from generator.search.listings.listing import Role
from generator.search.run import Outcome
from generator.search.view import Fate, TreeNode

ROLES_OF_DROPPED = {Fate.REPEAT: Role.REPEAT, Fate.REFUSED: Role.REFUSE, Fate.BEYOND: Role.BEYOND}


class Moment(NamedTuple):
    """One position of the slider. `stepper.js` reads these fields in this order."""

    step: int  # the last step that is over
    item: int | None  # the node to mark, as a position among the drawn items
    waiting: int  # the size of the frontier
    sentence: str
    lines: list[int]  # those of the listing that have just acted, the current one last
    calls: int = 0  # the height of the call stack
    top: int | None = None  # the item whose call is on top
    backs_up: bool = False  # no node is taken: calls return


def script(context: FigureContext, name: str, items: list[Item]) -> list[Moment]:
    """The opening, each drawn node that is taken, and in a recursive search each time that it backs up."""
    return _Script(context, name, items).moments


class _Script:
    def __init__(self, context: FigureContext, name: str, items: list[Item]) -> None:
        self.context, self.name = context, name
        self.view, self.run = context.results.view(name), context.results.run(name)
        self.strategy = strategy = context.puzzle.strategies[name]
        self.lines_of: dict[Role | None, list[int]] = defaultdict(list)
        for number, line in enumerate(context.results.listing(name)):
            self.lines_of[line.role].append(number)
        self.positions = {item.number: n for n, item in enumerate(items) if item.number is not None}
        self.heights: dict[int, int] = {}  # of the call stack, at some nodes
        self.open_call: TreeNode | None = None  # the deepest call that has not returned

        waiting = sum(self.view.node(root).born < 0 for root in self.view.roots)
        self.moments = [Moment(-1, None, waiting, _("Nothing has been visited yet."), self._lit(Role.START))]
        drawn = map(self.view.node, self.positions)
        for step, node in sorted({node.taken: node for node in drawn if node.taken is not None}.items()):
            if strategy.loop.recursive:
                self._back_up_before(step, node)
            self._take(step, node)
        self._finish()

    def _lit(self, *roles: Role) -> list[int]:
        return [number for role in roles for number in self.lines_of[role]]

    def _add(
        self, step: int, marked: TreeNode | None, sentence: str, lines: list[int], top: TreeNode | None, backs_up: bool
    ) -> None:
        item = self.positions.get(marked.number) if marked else None
        calls = self._height(top) if top and self.strategy.loop.recursive else 0
        top_item = self.positions.get(top.number) if top and calls else None
        waiting = self.view.waiting_after(step)
        self.moments.append(Moment(step, item, waiting, sentence, lines, calls, top_item, backs_up))

    def _caller(self, node: TreeNode) -> TreeNode | None:
        """A postponed node is taken up when every call has returned, so like a root it starts a new stack."""
        return None if node.parent is None or node.postponed else self.view.node(node.parent)

    def _height(self, node: TreeNode) -> int:
        if not self.lines_of[Role.POSTPONE]:
            return node.depth + 1
        bottom = node
        while bottom.number not in self.heights and (caller := self._caller(bottom)):
            bottom = caller
        self.heights[node.number] = self.heights.get(bottom.number, 1) + node.depth - bottom.depth
        return self.heights[node.number]

    def _unseen_until(self, step: int) -> str:
        return steps.unseen(step - self.moments[-1].step)

    def _take(self, step: int, node: TreeNode) -> None:
        told = sentences(self._unseen_until(step - 1), steps.told(self.context, self.name, step))
        is_skipped = node.fate is Fate.SKIPPED
        self.open_call = self._caller(node) if is_skipped else node
        if is_skipped and not self.lines_of[Role.SKIP]:  # its caller sees that it is a repeat, and makes no call
            self._add(step, node, told, self._lit(Role.REPEAT), self.open_call, backs_up=False)
        else:
            roles = [Role.SKIP] if is_skipped else self._visiting(node)
            self._add(step, node, told, self._lit(self._arriving(node), *roles), node, backs_up=False)

    def _arriving(self, node: TreeNode) -> Role:
        if not self.strategy.loop.recursive:
            return Role.TAKE
        return Role.START if node.parent is None else Role.RESUME if node.postponed else Role.CALL

    def _visiting(self, node: TreeNode) -> list[Role]:
        roles = [Role.VISIT, Role.GOAL_TEST]
        if steps.is_solution(self.context, self.strategy, node):
            return [*roles, Role.GOAL]
        if steps.is_at_depth_limit(self.strategy, self.view, node):
            return [*roles, Role.DEPTH_TEST, Role.DEPTH_LIMIT]
        children = self.view.children(node)
        roles += [Role.EXPAND, *dict.fromkeys(ROLES_OF_DROPPED[child.fate] for child in children if not child.kept)]
        kept = [child for child in children if child.kept]
        if self.strategy.tests_early and any(self.context.program.is_goal(child.state) for child in kept):
            return [*roles, Role.EARLY_GOAL]
        acts = {
            Role.KEEP: bool(kept),
            Role.POSTPONE: any(child.postponed for child in kept),
            Role.CALL: any(not child.postponed for child in kept),
        }
        return roles + [role for role, does in acts.items() if does]

    def _back_up_before(self, step: int, node: TreeNode) -> None:
        """Adds the moment at which calls return, if any must before this node is taken."""
        caller, visits = self._caller(node), self.view.visits_by(step - 1)
        if visits == self.view.visits_by(self.moments[-1].step):
            returns = self.open_call is not None and self.open_call is not caller
        else:  # folded nodes were visited since the last moment
            self.open_call = None
            returns = caller is None or visits > self.view.visits_by(caller.taken or 0)
        if returns and (caller is None or caller.number in self.positions):
            self._back_up(step - 1, caller, steps.resuming(self.context, caller, node))

    def _back_up(self, step: int, caller: TreeNode | None, then: str) -> None:
        role = Role.BACK_UP
        if last := self.open_call:
            calls = self._height(last) - (self._height(caller) if caller else 0)
            why = steps.returning(self.context, self.strategy, self.view, last, calls)
            if calls == 1 and (ended_at := self._visiting(last)[-1]) in (Role.GOAL, Role.DEPTH_LIMIT):
                role = ended_at  # it returns from there, and never reaches its last line
        else:
            why = _("Each call there runs out of children to try, and returns.")
        told = sentences(self._unseen_until(step), why, then)
        self._add(step, caller, told, self._lit(role), caller, backs_up=True)

    def _finish(self) -> None:
        step, recursive = self.view.steps - 1, self.strategy.loop.recursive
        stops_at_goal = self.run.outcome is Outcome.SOLVED and not self.strategy.method.exhaustive
        runs_out = self.run.outcome is not Outcome.LIMIT and (not stops_at_goal or self.strategy.loop.two_sided)
        if self.moments[-1].step < step:
            self.open_call = None
            self._add(step, None, self._unseen_until(step), [], None, backs_up=False)
        elif recursive and runs_out and self.open_call:
            self._back_up(step, None, "")
        last = self.moments[-1]
        unwinding = (
            _("Each call on the stack hands the goal back to its caller.") if stops_at_goal and last.calls else ""
        )
        self.moments[-1] = last._replace(
            sentence=sentences(last.sentence, unwinding, steps.ending(self.context, self.run)),
            lines=last.lines + self._lit(Role.END) if runs_out else last.lines,
        )
