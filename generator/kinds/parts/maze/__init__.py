"""The parts of `kind: maze`: its board, and its tours."""
