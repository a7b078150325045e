"""Times Puzzlepress beside its peers. See docs/speed.md."""
