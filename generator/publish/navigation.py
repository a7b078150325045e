"""The order of pages, their sections, their neighbours and their translations."""

import posixpath
from collections.abc import Mapping
from typing import Any

from generator.records import Facts

# What a list of pages shows of each. The prose itself is left out, so that editing it redraws no list.
LISTED = ("path", "title", "summary", "date", "tags", "lang", "draft", "translation_of", "puzzles")


def is_index(path: str) -> bool:
    return posixpath.basename(path) == "index.html"


def original_of(page: Facts) -> str | None:
    """The path of the page that this one translates."""
    if not (written := page["translation_of"]):
        return None
    folder = "" if written.startswith("/") else posixpath.dirname(page["path"])
    return posixpath.normpath(posixpath.join(folder, written.lstrip("/"))).removesuffix(".md") + ".html"


def _brief(page: Facts) -> Facts:
    return {name: page[name] for name in ("path", "title", "lang")}


class Navigation:
    def __init__(self, pages: Mapping[str, Facts]) -> None:
        self.pages = pages
        self.versions: dict[str, list[Facts]] = {}
        for page in pages.values():
            original = original_of(page)
            self.versions.setdefault(original if original and original in pages else page["path"], []).append(page)
        self._family = {page["path"]: family for family in self.versions.values() for page in family}
        # A translation is listed with its original, not beside it.
        self.ordered = sorted(
            (
                page
                for page in pages.values()
                if not is_index(page["path"]) and page["path"] != "404.html" and page["path"] in self.versions
            ),
            key=lambda page: (self._folder_order(posixpath.dirname(page["path"])), _order(page)),
        )
        self.position = {page["path"]: n for n, page in enumerate(self.ordered)}

    def _folder_order(self, folder: str) -> list[Any]:
        names = folder.split("/") if folder else []
        indexes = (self.pages.get("/".join([*names[: n + 1], "index.html"]), {}) for n in range(len(names)))
        return [
            (index.get("order") is None, index.get("order") or 0, name.casefold())
            for index, name in zip(indexes, names, strict=True)
        ]

    def translations(self, page: Facts) -> list[Facts]:
        return [_brief(other) for other in self._family.get(page["path"], ()) if other is not page]

    def listed(self, page: Facts) -> Facts:
        return {**{name: page[name] for name in LISTED}, "translations": self.translations(page)}

    def around(self, page: Facts) -> Facts:
        position = self.position.get(page["path"])
        before, after = (
            _brief(self.ordered[position + step])
            if position is not None and 0 <= position + step < len(self.ordered)
            else None
            for step in (-1, 1)
        )
        sections = self._sections(posixpath.dirname(page["path"])) if is_index(page["path"]) else []
        return {"previous": before, "next": after, "translations": self.translations(page), "sections": sections}

    def _sections(self, top: str) -> list[Facts]:
        sections: dict[str, Facts] = {}
        for page in self.ordered:
            folder = posixpath.dirname(page["path"])
            if not top or f"{folder}/".startswith(f"{top}/"):
                if folder not in sections:
                    index = self.pages.get(f"{folder}/index.html")
                    name = " / ".join(
                        part[:1].upper() + part[1:] for part in folder.replace("-", " ").replace("_", " ").split("/")
                    )
                    title = "" if folder == top else index["title"] if index else name
                    sections[folder] = {
                        "title": title,
                        "path": index and index["path"],
                        "summary": index["summary"] if index and title else "",
                        "pages": [],
                    }
                sections[folder]["pages"].append(self.listed(page))
        return list(sections.values())


def _order(page: Facts) -> tuple[Any, ...]:
    """By `order`, then the newest first, then by file name."""
    return page["order"] is None, page["order"] or 0, -int(page["date"].replace("-", "") or 0), page["path"].casefold()
