"""Work grows in proportion to the input. It is counted in calls, which a busy machine does not change."""

import cProfile
import pstats

from helpers import Site

# Ten times the input, with a little to spare.
MOST_GROWTH = 12


def calls_to_build(site):
    with cProfile.Profile() as profile:
        site.build(jobs=1)
    return pstats.Stats(profile).total_calls


def test_unchanged_pages_with_broken_links_take_work_in_proportion(tmp_path):
    calls = {}
    for count in (20, 200):
        site = Site(tmp_path / str(count))
        for n in range(count):
            site.write(f"page-{n}.md", f"# Page {n}\n\n[Next](missing-{n}.md)\n")
        site.build(jobs=1)
        calls[count] = calls_to_build(site)
    assert calls[20] < calls[200] < MOST_GROWTH * calls[20]
