"""The style sheet of a downloaded drawing: literal values, plain selectors, and only the rules that it uses."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from generator.css_colours import read_colour
from generator.stylesheets import Rule, font_parts, read_rules, with_common_fonts, without_variables

CLASSES = re.compile(r'class="([^"]*)"')
PAINTS = ("fill", "stroke")


class FlatRule(NamedTuple):
    classes: frozenset[str]  # that its selector needs
    light: str
    dark: str


class FlatStyles:
    def __init__(self, css: str) -> None:
        rules = [rule for rule in read_rules(css) if not rule.is_optional]
        self.variables = _variables(rule for rule in rules if not rule.is_dark)
        dark_variables = _variables(rules)
        self._sheet_for = lru_cache(maxsize=256)(self._sheet)
        self._rules = []
        for rule in (rule for rule in rules if not rule.is_dark):
            light = ";".join(f"{name}:{value}" for name, value in _literal(rule, self.variables))
            dark = ";".join(f"{name}:{value}" for name, value in _literal(rule, dark_variables) if name in PAINTS)
            self._rules += [
                FlatRule(
                    frozenset(re.findall(r"\.([\w-]+)", selector)),
                    f"{selector}{{{light}}}\n",
                    f"{selector}{{{dark}}}\n" if dark else "",
                )
                for selectors in rule.selectors
                if selectors != ":root"
                for selector in _plain(selectors)
            ]

    def used_by(self, markup: str, more_classes: Iterable[str]) -> str:
        """Programs other than browsers pass over the rules for dark mode."""
        return self._sheet_for(frozenset([*" ".join(set(CLASSES.findall(markup))).split(), *more_classes]))

    def _sheet(self, classes: frozenset[str]) -> str:
        used = [rule for rule in self._rules if rule.classes <= classes]
        dark = "".join(rule.dark for rule in used)
        by_scheme = f"@media screen and (prefers-color-scheme: dark) {{\n{dark}}}\n"
        # WebKit tells an image nothing of its page's scheme, so the review page asks for the dark by address.
        by_address = f"@supports selector(&) {{ svg:has(#dark:target) {{\n{dark}}} }}"
        return "".join(rule.light for rule in used) + by_scheme + by_address


flat_styles = lru_cache(maxsize=4)(FlatStyles)


def _variables(rules: Iterable[Rule]) -> dict[str, str]:
    return {each.name: each.value for rule in rules if ":root" in rule.selectors for each in rule.declarations}


def _plain(selector: str) -> list[str]:
    """A selector for each choice that an `:is()` offers."""
    parts = re.split(r":is\(([^()]*)\)", selector)
    choices = [[each.strip() for each in part.split(",")] if n % 2 else [part] for n, part in enumerate(parts)]
    return list(map("".join, product(*choices)))


def _literal(rule: Rule, variables: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for name, written, _is_important in rule.declarations:
        value = without_variables(written, variables)
        if name in PAINTS and (colour := read_colour(value)):
            red, green, blue = bytes.fromhex(colour.hex[1:])
            yield name, colour.hex if colour.opacity == 1 else f"rgba({red},{green},{blue},{colour.opacity})"
        elif name == "font" and (parts := font_parts(value)):
            yield from (parts | {"font-family": with_common_fonts(parts["font-family"])}).items()
        elif not name.startswith("--"):
            yield name, value
