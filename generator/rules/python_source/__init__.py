"""A puzzle's rules as Python for a learner to read and run. Start reading at `module.py`."""

from generator.rules.python_source.module import PuzzleModule as PuzzleModule
from generator.rules.python_source.names import RESERVED_NAMES as RESERVED_NAMES
