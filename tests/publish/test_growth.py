"""Work grows in proportion to the input. It is counted in calls, which a busy machine does not change."""

import cProfile
import pstats
import weakref

from generator.pages import cached_puzzle
from generator.pages.puzzle_solver import PuzzleSolver
from helpers import Site, fenced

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


def test_a_page_holds_the_runs_of_one_puzzle_at_a_time(site, monkeypatch):
    solved, held, card = weakref.WeakSet(), [], PuzzleSolver.card

    def counting_card(solver):
        solved.add(solver.results)
        held.append(len(solved))
        return card(solver)

    monkeypatch.setattr(PuzzleSolver, "card", counting_card)
    monkeypatch.setattr(cached_puzzle, "WORTH_COLLECTING", 0)
    site.html("".join(fenced(f"kind: hanoi\ndiscs: {discs}") for discs in (1, 2, 3)), jobs=1)
    assert held == [1, 1, 1]
