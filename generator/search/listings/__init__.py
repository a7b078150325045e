"""Each loop again, as the short Python that a page shows: with one run's settings written in, and no log.

tests/search/test_listings.py runs every listing, and holds it to the engine's order, route and counts.
"""
