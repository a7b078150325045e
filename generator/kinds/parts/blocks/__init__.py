"""The parts of `kind: blocks`: its pieces, and their moves."""
