"""What a kind may tell the prover: how much each of many states must still cost."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from generator.rules.arrays import Array

# The bound of a state from which no goal can be reached.
HOPELESS = 1 << 60


class LowerBound(NamedTuple):
    """`of` takes a row for each state, and never gives more than the true cost, in the author's units."""

    of: "Callable[[Array], Array]"
    # For a bound that is slow and reads only these values of a state. It is given those alone, once for each choice.
    reads: range | None = None
    # What working it out for one row takes, counted in nodes of the search.
    effort: float = 0
