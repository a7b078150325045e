"""Every file of the site, grouped into units that are made again only when their key changes."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from generator.diagnostics import Diagnostic, Problems
from generator.project import OWN_FOLDER
from generator.publish import jobs
from generator.publish.jobs import BuildContext, Files, PageSource
from generator.publish.navigation import Navigation
from generator.publish.output import LOCK, RECORD, STAGING, file_digest
from generator.publish.sources import Source
from generator.records import Facts, key_of

# Files that hosts look for by name. The students' edition copies these, and otherwise only what its pages link to.
HOST_FILES = ("CNAME", ".nojekyll", ".htaccess", "robots.txt", "favicon.ico", "favicon.svg", "_headers", "_redirects")
GENERATED = "the generator"


class Unit(NamedTuple):
    key: str
    paths: Sequence[str]
    origin: str
    make: Callable[[], Files]
    is_copy: bool = False


def plan(
    context: BuildContext,
    sources: Mapping[str, PageSource],
    pages: Mapping[str, Facts],
    assets: Sequence[Source],
    theme: Mapping[str, Path],
) -> list[Unit]:
    project = context.project
    navigation, shared = Navigation(pages), (context.theme_fingerprint, project.settings, project.questions)
    if project.questions:
        linked = {link[0] for page in pages.values() for link in page["links"]}
        assets = [asset for asset in assets if asset.output in linked or asset.output in HOST_FILES]
    units = [_copy(asset.file, asset.output)._replace(is_copy=True) for asset in assets]
    units += [
        _copy(file, f"{OWN_FOLDER}/{name.removeprefix('static/')}")
        for name, file in theme.items()
        if name.startswith("static/")
    ]
    for path, facts in pages.items():
        around, source = navigation.around(facts), sources[path]
        make = partial(jobs.page_files, context, source, facts, around)
        units.append(Unit(key_of(shared, source.key, around), [path, *facts["files"]], str(source.file), make))
    authors_own = {path.casefold() for unit in units for path in unit.paths}
    return units + [
        unit
        for unit in _generated(context, navigation, shared)
        if "/" in unit.paths[0] or unit.paths[0] not in authors_own
    ]


def _copy(file: Path, path: str) -> Unit:
    return Unit(key_of(path, file_digest(file)), [path], str(file), partial(jobs.copied_files, path, file))


def _generated(context: BuildContext, navigation: Navigation, shared: object) -> Iterator[Unit]:
    project, pages = context.project, [page for page in navigation.pages.values() if page["path"] != "404.html"]
    index = {
        "path": "index.html",
        "title": "",
        "summary": "",
        "date": "",
        "tags": [],
        "lang": project.settings.lang,
        "draft": False,
        "puzzles": [],
    }
    around = navigation.around(index)
    yield Unit(
        key_of(shared, around), ["index.html"], GENERATED, partial(jobs.page_files, context, None, index, around)
    )

    in_order = [*navigation.ordered, *(page for page in pages if page["path"] not in navigation.position)]
    listed = [navigation.listed(page) for page in in_order]
    listings = {f"{OWN_FOLDER}/tags.html": "tags.html"}
    if not project.questions:
        listings[f"{OWN_FOLDER}/review.html"] = "review.html"
    if project.settings.url:
        listings |= {name: name for name in ("sitemap.xml", "feed.xml", "404.html")}
    listing_key = key_of(shared, listed)
    for path, template in listings.items():
        yield Unit(
            key_of(path, listing_key), [path], GENERATED, partial(jobs.listing_files, context, template, path, listed)
        )

    searched = [{name: page[name] for name in ("path", "title", "summary", "tags", "text")} for page in in_order]
    path = f"{OWN_FOLDER}/search-index.js"
    yield Unit(key_of(shared, searched), [path], GENERATED, partial(jobs.search_files, path, searched))


def check_collisions(claims: Sequence[tuple[str, str]], problems: Problems) -> None:
    """`claims` pairs each output path with its origin. Paths must differ by more than letter case."""
    owners = dict.fromkeys((RECORD, LOCK, STAGING), GENERATED)

    clashes: dict[tuple[str, str], str] = {}

    def clash(path: str, first: str, second: str) -> None:
        clashes.setdefault((second, first) if first == GENERATED else (first, second), path)

    folded = [(unicodedata.normalize("NFC", path.casefold()), path, origin) for path, origin in claims]
    for name, path, origin in folded:
        if name in owners:
            clash(path, origin, owners[name])
        owners[name] = origin
    for folder, origin in {name.rpartition("/")[0]: origin for name, _path, origin in folded}.items():
        while folder:
            if folder in owners:
                clash(folder, owners[folder], origin)
            folder = folder.rpartition("/")[0]
    for (first, second), path in clashes.items():
        other = second if second == GENERATED else f"`{second}`"
        problems.append(
            Diagnostic(f"this and {other} would both write `{path}`", help="rename one of them", path=first)
        )
