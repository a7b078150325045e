"""The figure that stands where the block does."""

from generator.figures.constraints import puzzle

FIGURE = puzzle.FIGURE
