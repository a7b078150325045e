"""A puzzle block, from its text to its results: joins fields, kinds, rules and search."""
