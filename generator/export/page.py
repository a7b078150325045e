"""Renders one page as a build would, and parses it."""

import posixpath
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import tinyhtml5
from msgspec import Struct

from generator.addresses import Location, default_address, is_page
from generator.data_files import folder_of
from generator.diagnostics import Problems, errors_in, file_error, located
from generator.pages.context import PageContext
from generator.pages.figure_files import files_of
from generator.pages.page import render_page
from generator.pages.records import PageBody, PageRecord, Surroundings
from generator.pages.site_pages import SitePages
from generator.pages.theme import Theme
from generator.project import OWN_FOLDER, Project, content_folder_of, settings_of
from generator.publish.cache import FOLDER, open_cache
from generator.publish.jobs import Watcher
from generator.publish.sources import fingerprints, theme_files
from generator.publish.variant_pages import address_of
from generator.records import Store
from generator.text_files import read_file


class RenderedPage(Struct, frozen=True):
    name: str  # its path within the content folder, with the number of a variant
    lang: str
    root: Element
    files: dict[str, str]  # the downloads and data of its figures, by name
    static: dict[str, Path]  # the theme's styles, scripts and other files, by path within `static/`
    theme: Theme

    @property
    def sheets(self) -> list[str]:
        return self._linked("link", "href", ".css")

    @property
    def scripts(self) -> list[str]:
        return self._linked("script", "src", ".js")

    def _linked(self, tag: str, attribute: str, suffix: str) -> list[str]:
        """The names of the theme's files that the page loads, in order."""
        addresses = (unquote(each.get(attribute, "")) for each in self.root.iter(tag))
        names = (address.partition(f"{OWN_FOLDER}/")[2] for address in addresses)
        return [name for name in names if name in self.static and name.endswith(suffix)]

    def file_at(self, address: str) -> str | None:
        """The name of the download that a link leads to."""
        name = posixpath.basename(unquote(address))
        return name if name in self.files else None


def project_of(file: Path, content: Path | None, questions: bool, problems: Problems) -> Project:
    if not is_page(file.name):
        raise file_error(file, "this is not a page", "name its Markdown file, which ends in `.md`")
    content = content or content_folder_of(file)
    if not file.parent.resolve().is_relative_to(content.resolve()):
        raise file_error(file, f"this page is not inside `{content}`", "leave out `--content`")
    return Project(content, settings_of(content, problems), drafts=True, questions=questions)


def read_page(file: Path, project: Project, variant: int, problems: Problems, watcher: Watcher | None) -> RenderedPage:
    """What the last build cached is used, and the cache is not written."""
    name = (file.parent.resolve() / file.name).relative_to(project.content.resolve()).as_posix()
    theme, text = theme_files(project.templates, problems), read_file(file, str)
    of_figures, of_pages = fingerprints(theme)
    folder = folder_of(file, project.content)

    def render(store: Store) -> tuple[PageRecord, PageBody]:
        context = PageContext(project, store, of_figures, watcher, variant, folder=folder)
        rendered = render_page(text, Location(default_address(name)), context)
        assert rendered  # even a draft is rendered
        return rendered

    with open_cache(project.content.resolve().parent / FOLDER, read=True, write=False) as cache, errors_in(file, text):
        record, body = render(cache)
        files = dict(files_of(body, cache, lambda store: render(store)[1]))
    problems += located(record.warnings, file, text)
    site = SitePages(project, of_pages)
    return RenderedPage(
        address_of(name, variant) if variant else name,
        record.card.lang,
        parsed(site.page(record.card, body, Surroundings())),
        {name: content.decode() for name, content in files.items()},
        {path.removeprefix("static/"): each for path, each in theme.items() if path.startswith("static/")},
        site.theme,
    )


def shared_pictures(root: Element) -> dict[str, Element]:
    """The drawings that `use` elements show, by id."""
    return {picture.get("id", ""): picture for defs in root.iter("defs") for picture in defs}


def parsed(html: str) -> Element:
    root: Element = tinyhtml5.parse(html, namespace_html_elements=False)
    for element in root.iter():
        if isinstance(element.tag, str):  # a comment's is a function
            element.tag = element.tag.rpartition("}")[2]
    return root
