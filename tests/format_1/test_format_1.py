"""A site as the first release stored it. Neither its files nor what that release made of them may ever change."""

import hashlib
import json
from pathlib import Path

import pytest

from generator.publish.build import Options, build
from helpers import parse, run

HERE = Path(__file__).parent
RESULTS = json.loads((HERE / "results.json").read_text("utf-8"))
ANCHORS = json.loads((HERE / "anchors.json").read_text("utf-8"))
LONGEST_LISTED = 40


def as_recorded(found, recorded):
    """Only the names that the record has, since later releases may add some. It holds long routes as digests."""
    if isinstance(recorded, dict):
        return {name: as_recorded(found[name], value) for name, value in recorded.items()}
    if isinstance(recorded, str) and isinstance(found, list) and len(found) > LONGEST_LISTED:
        return hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]
    return found


@pytest.mark.parametrize("page", [page for page, puzzles in RESULTS.items() if puzzles])
def test_results_are_unchanged(page):
    found = json.loads(run("solve", page, "--json", cwd=HERE / "content").stdout)["puzzles"]
    assert [as_recorded(*pair) for pair in zip(found, RESULTS[page], strict=True)] == RESULTS[page]


def test_every_address_still_leads_somewhere(tmp_path):
    report = build(Options(HERE / "content", tmp_path, strict=True, cached=False))
    assert not report.problems
    for page, anchors in ANCHORS.items():
        ids = {element.get("id") for element in parse((tmp_path / page).read_text("utf-8")).iter()}
        assert ids >= set(anchors), page


def test_the_students_edition_still_builds(tmp_path):
    report = build(Options(HERE / "content", tmp_path, strict=True, questions=True, cached=False))
    assert (report.problems, report.pages) == ([], len(RESULTS))
