"""Chooses which of the files that are not pages are published."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from generator import TEMPLATES
from generator.diagnostics import Diagnostic, Problems
from generator.drafts import SAYS_DRAFT
from generator.pages.records import PageRecord
from generator.project import Project
from generator.publish.file_names import REFERRING_SUFFIXES, FileNames, text_of
from generator.publish.placing import PlacedPages, is_among_drafts
from generator.publish.sources import SourceFile

# Files that hosts look for by name, whether or not anything links to them.
HOST_FILES = ("CNAME", ".nojekyll", ".htaccess", "robots.txt", "favicon.ico", "favicon.svg", "_headers", "_redirects")
LIKE_A_PAGE = re.compile(r"(?i)\.(?:md|markdown)(?:[. _(-][^/]*)$|\.(?:mdown|mdwn|mkdn?|mdx|mdtxt|rmd|qmd)$")
FRONT_MATTER_BYTES = 8_000


class Assets(NamedTuple):
    published: list[SourceFile]
    of_drafts: set[str]  # the addresses of those that are left out with the drafts


def choose(
    project: Project,
    files: Sequence[SourceFile],
    placed: PlacedPages,
    pages: Mapping[str, PageRecord],
    drafts: Collection[str],
    theme: Mapping[str, Path],
    problems: Problems,
) -> Assets:
    needed = {*HOST_FILES, *(link.target for page in pages.values() for link in page.links)}
    if project.questions:
        files = [file for file in files if file.address in needed]
    of_drafts: set[str] = set()
    if not project.drafts:
        names, marked = FileNames(files), {file.address for file in files if _says_draft(file)}
        suspects = _used_by_drafts(names, placed, drafts, marked) - needed
        read = {name for page in pages.values() for name in page.data_files}
        suspects -= {name for name in read if not is_among_drafts(name, placed.addresses.draft_folders)}
        if suspects:
            texts = _published_texts(project, placed, pages, theme) + names.texts_of(
                names.files.keys() - suspects - marked
            )
            suspects -= names.used_by(texts, only_exactly=True)
        of_drafts = marked | suspects
    kept = [file for file in files if file.address not in of_drafts]
    return Assets([file for file in kept if file.address in needed or not _is_stray_page(file, problems)], of_drafts)


def _used_by_drafts(names: FileNames, placed: PlacedPages, drafts: Collection[str], marked: set[str]) -> set[str]:
    """A draft may be unfinished, so it is not rendered: it uses every file that it names."""
    texts = [(address, placed.sources[address].text) for address in drafts]
    texts += [(address, text_of(names.files[address].path)) for address in marked]
    return names.used_by(texts) | {
        address for address in names.files if is_among_drafts(address, placed.addresses.draft_folders)
    }


def _published_texts(
    project: Project, placed: PlacedPages, pages: Mapping[str, PageRecord], theme: Mapping[str, Path]
) -> list[tuple[str, str]]:
    """Where a file is used without a local link: in front matter, by its whole address, or in the site's templates."""
    texts = [(source, str(page.card.extra)) for source, page in pages.items()]
    if url := project.settings.url:
        texts += [
            ("", address)
            for source in pages
            for address in re.findall(rf"{re.escape(url)}\S+", placed.sources[source].text)
        ]
    own_templates = [path for path in theme.values() if not path.is_relative_to(TEMPLATES)]
    return texts + [("", text_of(path)) for path in own_templates if path.suffix.lower() in REFERRING_SUFFIXES]


def _is_stray_page(file: SourceFile, problems: Problems) -> bool:
    """A page with the wrong ending would be published as its source, comments and all."""
    if is_stray := bool(LIKE_A_PAGE.search(file.address)):
        message, help = "this looks like a page, and is left out", "end its name in `.md`, or link to it as a download"
        problems.append(Diagnostic(message, help=help, severity="warning", path=str(file.path)))
    return is_stray


def _says_draft(file: SourceFile) -> bool:
    with file.path.open("rb") as stream:
        head = stream.read(FRONT_MATTER_BYTES).decode("utf-8-sig", "replace").replace("\r", "\n").lstrip()
    return (head.startswith(("---", "+++")) or bool(LIKE_A_PAGE.search(file.address))) and bool(SAYS_DRAFT.search(head))
