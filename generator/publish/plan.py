"""Every file of the site, grouped into units that are made again only when their key changes."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from generator.addresses import folders_of
from generator.diagnostics import Diagnostic, Problems, located, warning
from generator.pages.records import PageCard, PageRecord, Surroundings
from generator.pages.search_index import search_entry
from generator.project import OWN_FOLDER
from generator.publish import jobs
from generator.publish.jobs import BuildContext, Files, PageSource
from generator.publish.navigation import Navigation, link_to
from generator.publish.output import LOCK, RECORD, STAGING
from generator.publish.sources import SourceFile, is_clutter
from generator.publish.staging import file_digest
from generator.publish.variant_pages import address_of
from generator.records import key_of, key_of_records

GENERATED = "the generator"


class Unit(NamedTuple):
    key: str
    paths: Sequence[str]
    origin: str
    make: Callable[[], Files]
    is_copy: bool = False


class Planner:
    def __init__(
        self,
        context: BuildContext,
        sources: Mapping[str, PageSource],
        pages: Mapping[str, PageRecord],
        variants: Mapping[str, Sequence[tuple[PageRecord, PageSource]]],
    ) -> None:
        self.context, self.sources, self.pages, self.variants = context, sources, pages, variants
        self.navigation = Navigation(pages, context.project.settings.lang)
        self.surroundings: dict[str, Surroundings] = {}  # by source, of each planned page that is no index
        self.shared_key = key_of(context.theme_fingerprint, context.project.settings, context.project.questions)

    def plan(self, assets: Sequence[SourceFile], theme: Mapping[str, Path], problems: Problems) -> list[Unit]:
        units = [_copy(asset.path, asset.address)._replace(is_copy=True) for asset in assets]
        units += [
            _copy(file, f"{OWN_FOLDER}/{name.removeprefix('static/')}")
            for name, file in theme.items()
            if name.startswith("static/") and not any(map(is_clutter, name.split("/")))
        ]
        units += [self._page(page, self.sources[source]) for source, page in self.pages.items()]
        units += [unit for source, variants in self.variants.items() for unit in self._variants(source, variants)]
        authors_own = {path.casefold() for unit in units for path in unit.paths}
        units += [unit for unit in self._generated() if "/" in unit.paths[0] or unit.paths[0] not in authors_own]
        return [*units, *self._redirects({path.casefold() for unit in units for path in unit.paths}, problems)]

    def _page(self, page: PageRecord, source: PageSource | None) -> Unit:
        if page.card.variant:
            around = Surroundings(home=self.navigation.home(page.card.lang))
        else:
            numbered = [variant.card.path for variant, _source in self.variants.get(page.source, ())]
            paths = numbered and [*numbered, address_of(page.card.path, "all")]
            around = replace(self.navigation.around(page), variants=paths)
            if around.sections is None:
                self.surroundings[page.source] = around
        return Unit(
            key_of_records(self.shared_key, source and source.key, page.data_files, around),
            [page.card.path, *page.files],
            str(source.file) if source else GENERATED,
            partial(jobs.page_files, self.context, source, page.card, around),
        )

    def _variants(self, name: str, variants: Sequence[tuple[PageRecord, PageSource]]) -> Iterator[Unit]:
        """They are in no list, search or feed: their page leads to them."""
        yield from (self._page(page, source) for page, source in variants)
        path = address_of(self.pages[name].card.path, "all")
        key = key_of(self.shared_key, path, [(source.key, page.data_files) for page, source in variants])
        yield Unit(
            key, [path], str(self.sources[name].file), partial(jobs.all_variants_files, self.context, path, variants)
        )

    def _generated(self) -> Iterator[Unit]:
        project, navigation = self.context.project, self.navigation
        yield self._page(PageRecord(PageCard("index.html", project.settings.lang), source=""), None)

        unlisted = (page for source, page in self.pages.items() if source not in navigation.position)
        in_order = [*navigation.ordered, *(page for page in unlisted if page.card.path != "404.html")]
        listed = [navigation.listed[page.source] for page in in_order]
        listings = {f"{OWN_FOLDER}/tags.html": "tags.html"}
        if not project.questions:
            listings[f"{OWN_FOLDER}/review.html"] = "review.html"
        if project.settings.url:
            listings |= {name: name for name in ("sitemap.xml", "feed.xml", "404.html")}
        home = navigation.home(project.settings.lang)
        listing_key = key_of_records(self.shared_key, listed, home)
        for path, template in listings.items():
            make = partial(jobs.listing_files, self.context, template, path, listed, home)
            yield Unit(key_of(path, listing_key), [path], GENERATED, make)

        entries = [search_entry(page) for page in in_order]
        path = f"{OWN_FOLDER}/search-index.js"
        yield Unit(
            key_of_records(self.shared_key, entries), [path], GENERATED, partial(jobs.search_files, path, entries)
        )

    def _redirects(self, taken: set[str], problems: Problems) -> Iterator[Unit]:
        for address, page in self.pages.items():
            source, target, own = self.sources[address], link_to(page), {page.card.path.casefold()}
            for alias in page.aliases:
                path = alias.path.casefold()
                if path not in taken:
                    make = partial(jobs.redirect_files, self.context, alias.path, target)
                    yield Unit(
                        key_of_records(self.shared_key, alias.path, target), [alias.path], str(source.file), make
                    )
                elif path not in own:
                    message = f"`{alias.path}` is already part of the site, so it does not lead here"
                    problems += located([warning(message, alias.place, "remove this alias")], source.file, source.text)
                taken.add(path)
                own.add(path)


def _copy(file: Path, path: str) -> Unit:
    return Unit(key_of(path, file_digest(file)), [path], str(file), partial(jobs.copied_files, path, file))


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
    # One path of each folder is enough to find a file that stands where a folder must.
    for name, origin in {name.rpartition("/")[0]: (name, origin) for name, _path, origin in folded}.values():
        for folder in owners.keys() & folders_of(name):
            clash(folder, owners[folder], origin)
    for (first, second), path in clashes.items():
        other = second if second == GENERATED else f"`{second}`"
        problems.append(
            Diagnostic(f"this and {other} would both write `{path}`", help="rename one of them", path=first)
        )
