"""Brings an output folder up to date with a plan, making only the units that have changed."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from generator.diagnostics import ContentError, Problems
from generator.publish import jobs
from generator.publish.cache import Cache
from generator.publish.output import Commit, Output, Written
from generator.publish.plan import Unit
from generator.publish.sources import code_fingerprint
from generator.publish.workers import Workers
from generator.records import key_of

# Laying a page out is quick, so it takes this many to pay for starting processes.
WORTH_NEW_WORKERS = 60


class OutputState(Struct, frozen=True):
    """An output folder, as the last build left it."""

    units: list[str] = []  # their keys
    files: dict[str, Written] = {}


def state_key(folder: Path) -> str:
    return key_of("output", code_fingerprint(), str(folder.resolve()))


def update(folder: Path, units: Sequence[Unit], cache: Cache, workers: Workers, keeping_place: Path) -> Commit | None:
    """None if there was nothing to do."""
    keys = [unit.key for unit in units]

    def recall() -> tuple[Output, list[str]]:
        state = cache.get(state_key(folder), OutputState) or OutputState()
        return Output(folder, state.files), state.units

    output, built = recall()
    if built == keys and output.is_as_left():
        return None
    with output.locked():
        output, built = recall()  # another build may have held the lock
        done, known = set(built), output.remembered
        stale = [unit for unit in units if unit.key not in done or not all(map(output.untouched, unit.paths))]
        present = {path: known[path].digest for unit in stale for path in unit.paths if output.untouched(path)}
        wanted = {path: known[path].digest for unit in units for path in unit.paths if path in known}
        wanted |= produce(stale, workers, output.staging, present)
        commit = output.commit(wanted, {unit.paths[0] for unit in units if unit.is_copy}, keeping_place)
        cache.put(state_key(folder), OutputState(keys, commit.files))
    return commit


def produce(
    units: Sequence[Unit], workers: Workers, staging: Path | None, present: Mapping[str, str]
) -> dict[str, str]:
    """Make the units' files, and stage them if there is somewhere to. Returns their digests."""
    tasks = [
        partial(jobs.produce, unit.make, staging, {path: present[path] for path in unit.paths if path in present})
        for unit in units
    ]
    digests, problems = dict[str, str](), Problems()
    for _position, result in (workers if workers.pool or len(tasks) > WORTH_NEW_WORKERS else Workers(1)).run(tasks):
        if isinstance(result, ContentError):
            problems += result.diagnostics
        else:
            digests |= result
    problems.raise_any()
    return digests
