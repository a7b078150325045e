"""Puts rendered pages into their templates, and makes the pages that are about the whole site."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote, unquote

from markupsafe import Markup
from msgspec.structs import asdict

from generator import __version__
from generator.language import _, speaking
from generator.pages.records import ListedPage, PageBody, PageCard, PageLink, PageRecord, Surroundings
from generator.pages.review import reviewed_puzzles
from generator.pages.tags import tag_id, tags_of
from generator.pages.theme import theme_for
from generator.project import OWN_FOLDER, Project

ANCHOR = re.compile(r'( id="| href="#)([^"]*)')
# A feed must date every entry. Any date that moved would announce the page again.
UNDATED = "1970-01-01"


class SitePages:
    def __init__(self, project: Project, fingerprint: str) -> None:
        self.project, self.theme = project, theme_for(project.templates, fingerprint)

    def _render(self, template: str, path: str, lang: str, home: str = "index.html", **context: Any) -> str:
        settings = self.project.settings
        # A host shows the 404 page at any depth, so its links cannot be relative.
        root = settings.url if path == "404.html" and settings.url else "../" * path.count("/")
        with speaking(lang, self.project.templates):
            site = {
                "title": settings.title or _("Puzzles"),
                "url": settings.url,
                "lang": settings.lang,
                "questions": self.project.questions,
            }
            return self.theme.render(
                template,
                site=site,
                lang=lang,
                path=path,
                root=root,
                home=home,
                assets=f"{root}{OWN_FOLDER}/",
                version=__version__,
                link=lambda target: root + quote(target),
                address=lambda target: settings.url + quote(target),
                tag_link=lambda tag: f"{root}{OWN_FOLDER}/tags.html#{tag_id(tag)}",
                language_name=_language_name,
                long_date=lambda date: _long_date(date, lang),
                **context,
            )

    def page(self, card: PageCard, body: PageBody, around: Surroundings) -> str:
        page = asdict(card) | {
            "html": Markup(body.html),
            "pictures": _definitions(body.pictures),
            "contents": body.contents,
            "title_anchor": body.title_anchor,
        }
        listed = [each for section in around.sections or () for each in section.pages]
        return self._render(
            "page.html" if around.sections is None else "index.html",
            card.path,
            card.lang,
            around.home,
            page=page,
            parents=around.parents,
            previous=around.previous,
            next=around.next,
            translations=around.translations,
            sections=around.sections or [],
            variants=around.variants,
            tags=tags_of(listed),
            methods=_methods(listed),
        )

    def all_variants(self, path: str, variants: Sequence[tuple[PageRecord, PageBody]]) -> str:
        pages = [asdict(page.card) | {"html": _with_own_anchors(page, body.html)} for page, body in variants]
        pictures = {name: markup for _page, body in variants for name, markup in body.pictures.items()}
        return self._render(
            "variants.html", path, variants[0][0].card.lang, pages=pages, pictures=_definitions(pictures)
        )

    def listing(self, template: str, path: str, pages: Sequence[ListedPage], home: str) -> str:
        newest = max((page.date for page in pages), default="") or UNDATED
        return self._render(
            template,
            path,
            self.project.settings.lang,
            home,
            pages=pages,
            tags=tags_of(pages),
            newest=newest,
            undated=UNDATED,
            reviewed_puzzles=lambda: reviewed_puzzles(pages),
        )

    def redirect(self, path: str, target: PageLink) -> str:
        return self._render("redirect.html", path, target.lang, target=target)


def _definitions(pictures: Mapping[str, str]) -> Markup:
    return Markup("".join(f'<g id="{name}">{markup}</g>' for name, markup in pictures.items()))


def _with_own_anchors(page: PageRecord, html: str) -> Markup:
    """The variants have the same ids, and are to share a file. In text, `<` is always escaped."""

    def renamed(found: re.Match[str]) -> str:
        return f"{found[1]}v{page.card.variant}-{found[2]}" if unquote(found[2]) in page.anchors else found[0]

    return Markup(re.sub(r"<[^>]*>", lambda tag: ANCHOR.sub(renamed, tag[0]), html))


def _methods(pages: Sequence[ListedPage]) -> list[str]:
    return list(dict.fromkeys(name for page in pages for puzzle in page.puzzles for name in puzzle.runs_by_method))


def _language_name(code: str) -> str:
    from babel import Locale

    return Locale.parse(code, sep="-").get_display_name() or code


def _long_date(date: str, code: str) -> str:
    import datetime

    from babel.dates import format_date

    return format_date(datetime.date.fromisoformat(date), "long", locale=code.replace("-", "_"))
