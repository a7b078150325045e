"""The build's phases, its cache, writing and preview. Knows nothing of puzzles."""
