"""Surveys everything reachable with a plain loop, and hands over to NumPy once a space proves large and wide."""

from generator.rules.program import Program
from generator.rules.terms import nodes_under
from generator.search.plain_space import PlainSpace
from generator.search.resources import nodes_that_fit, without_collection
from generator.search.settings import DEFAULT_LIMITS, Limits
from generator.search.space import Progress, Space, Stopped

# Below this many states the plain loop ends before NumPy would have loaded, unless they have very many links.
ARRAYS_FROM = 15_000
BUSY_STATES, BUSY_LINKS = 3_000, 30_000
# Each term costs NumPy one call for each level, so a level must hold enough states to pay for the calls.
TERMS_PER_STATE = 8
CALLS_PER_LEVEL = 120


@without_collection()
def survey(
    program: Program, limits: Limits, progress: Progress | None = None, fewest_states: int = 1
) -> Space | Stopped:
    """`fewest_states` is only a hint, by which a large space is handed over sooner."""
    space = PlainSpace(program)
    room = nodes_that_fit(program, limits.states, DEFAULT_LIMITS.states)
    terms: int | None = None
    arrays_may_help = True
    while space.level:
        if stopped_by := space.expand_level(limits.states, room):
            return Stopped(stopped_by, space.depths)
        if progress:
            progress(len(space.found))
        is_busy = len(space.found) >= BUSY_STATES and len(space.targets) >= BUSY_LINKS
        if arrays_may_help and space.level and (is_busy or max(len(space.found), fewest_states) >= ARRAYS_FROM):
            terms = terms or len(
                nodes_under(term for move in program.moves for term in (move.enabled, *move.updates.values()))
            )
            if len(space.found) * TERMS_PER_STATE >= (terms + CALLS_PER_LEVEL) * len(space.depths):
                from generator.search.array_survey import survey_with_arrays

                if result := survey_with_arrays(space, limits, progress):
                    return result
                arrays_may_help = False
    space.measure()
    return space
