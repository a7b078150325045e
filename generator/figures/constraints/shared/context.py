"""What all the figures of one constraint puzzle share."""

from functools import cached_property, partial

from generator.figures.constraints.shared.coloured_map import coloured_map
from generator.figures.constraints.shared.painter import ChoicePainter
from generator.figures.shared.context import FigureContext
from generator.kinds.shared.kind import of_constraints
from generator.puzzles.constraint_results import ConstraintResults
from generator.rules.constraints.program import ConstraintProgram

# A map with more regions is too large for a node of a tree.
MOST_REGIONS_IN_A_NODE = 12


class ConstraintContext(FigureContext):
    results: ConstraintResults
    program: ConstraintProgram

    @cached_property
    def pictured(self) -> ChoicePainter:
        regions, scene = self.model.regions, self.model.scene
        if regions and len(regions.nodes) <= MOST_REGIONS_IN_A_NODE:
            scene = of_constraints(partial(coloured_map, regions, small=True))
        return ChoicePainter(self.program, scene, self.gallery)

    @cached_property
    def small(self) -> ChoicePainter:
        return self.pictured

    @cached_property
    def large(self) -> ChoicePainter:
        regions = self.model.regions
        scene = of_constraints(partial(coloured_map, regions)) if regions else self.model.board
        return ChoicePainter(self.program, scene, self.gallery)


def narrowed(context: FigureContext) -> ConstraintContext:
    """For the type checker."""
    assert isinstance(context, ConstraintContext)
    return context
