"""The language of generated words: a gettext catalogue for each, with its plurals and number format."""

import gettext
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal, localcontext
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from generator import TEMPLATES
from generator.diagnostics import Place, error
from generator.text_files import file_within, read_file

Function = TypeVar("Function", bound=Callable[..., object])


class Language(NamedTuple):
    code: str
    catalogue: gettext.NullTranslations


ENGLISH = Language("en", gettext.NullTranslations())
_current = ContextVar("language", default=ENGLISH)


def catalogue_for(code: str, overrides: Path | None) -> Path | None:
    """`es-MX` falls back on `es`, and a site's own catalogues come before the packaged ones."""
    parts = code.split("-")
    names = dict.fromkeys(mark.join(parts[:count]) for count in range(len(parts), 0, -1) for mark in "-_")
    paths = (file_within(folder, f"locales/{name}.po") for name in names for folder in (overrides, TEMPLATES) if folder)
    return next(filter(None, paths), None)


@cache
def _compiled(text: str) -> gettext.NullTranslations:
    from babel.messages import mofile, pofile

    try:
        catalogue = pofile.read_po(io.BytesIO(text.encode()), abort_invalid=True)
        mofile.write_mo(compiled := io.BytesIO(), catalogue)
        translations = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    except pofile.PoFileError as failure:
        raise error(
            "cannot read this line of the catalogue", Place(failure.lineno + 1, 1), "compare it with es.po"
        ) from None
    except (ValueError, LookupError) as failure:
        raise error(f"cannot read this catalogue: {failure}", help="compare its header with that of es.po") from None
    for message in filter(lambda message: message.id, catalogue):
        fields: dict[str, object] = dict.fromkeys(re.findall(r"%\((\w+)\)s", str(message.id)), "")
        for form in [message.string] if isinstance(message.string, str) else message.string or ():
            try:
                _filled(form, fields)
            except (KeyError, ValueError, TypeError):
                help = "keep each `%(name)s` as it is, and write a per cent sign as `%%`"
                raise error(
                    "this translation has a field that its message lacks", Place(message.lineno or 1, 1), help
                ) from None
    return translations


@contextmanager
def speaking(code: str, overrides: Path | None = None) -> Iterator[None]:
    path = catalogue_for(code, overrides)
    token = _current.set(Language(code, read_file(path, _compiled) if path else ENGLISH.catalogue))
    try:
        yield
    finally:
        _current.reset(token)


def current() -> str:
    return _current.get().code


def cached_by_language(wording: Function) -> Function:
    """For words that are the same on every page. An edited catalogue counts as another language."""
    cached = lru_cache(maxsize=256)(lambda _language, *values: wording(*values))
    return cast(Function, lambda *values: cached(_current.get(), *values))


def _(message: str, /, **values: object) -> str:
    """The message in the current language, with its `%(name)s` fields filled in."""
    return _filled(_current.get().catalogue.gettext(message), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """As `_`, in the plural form for `count`, which fills `%(num)s`."""
    return _filled(_current.get().catalogue.ngettext(one, many, count), {"num": count, **values})


def _filled(message: str, values: dict[str, object]) -> str:
    if not values:
        return message
    return message % {name: number(value) if type(value) is int else value for name, value in values.items()}


def number(amount: int | float | Decimal) -> str:
    if type(amount) is int and (0 <= amount < 1000 or current() == "en"):  # without Babel, which is slow to load
        return f"{amount:,}"
    return "∞" if amount == float("inf") else _formatted(Decimal(str(amount)), current())


@lru_cache(maxsize=4096)
def _formatted(amount: Decimal, code: str) -> str:
    from babel.numbers import format_decimal

    with localcontext(prec=len(amount.as_tuple().digits) + 30):
        return format_decimal(amount.normalize(), locale=code.replace("-", "_"), decimal_quantization=False)


def listed(items: Sequence[str]) -> str:
    """“a, b and c”."""
    if len(items) < 2:
        return "".join(items)
    return _("%(others)s and %(last)s", others=_(", ").join(items[:-1]), last=items[-1])


def sentences(*parts: str | None) -> str:
    """Sentences one after another. Japanese puts no space between them."""
    return "".join(part if part.endswith("。") else part + " " for part in parts if part).rstrip()
