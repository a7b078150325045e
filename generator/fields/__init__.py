"""YAML as authors type it: every value keeps its text and its place, and means what its field says."""
