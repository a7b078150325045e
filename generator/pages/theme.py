"""The templates: the site's own first, then the packaged ones."""

import json
import traceback
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import (
    FunctionLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
    pass_context,
)
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment

from generator import TEMPLATES, language
from generator.diagnostics import ContentError, Diagnostic, located
from generator.pages.compiled_templates import CompiledTemplates
from generator.pages.packaged_environment import FlatGlobals, PackagedEnvironment
from generator.project import is_never_template
from generator.text_files import file_within, read_file

PACKAGED = "packaged/"
NOT_RUN = ("static", "locales")
CONFIGURED_IN = Path(__file__), Path(__file__).with_name("packaged_environment.py")


class _Sandbox(FlatGlobals, SandboxedEnvironment):
    pass


class Theme:
    def __init__(self, overrides: Path) -> None:
        self.overrides = overrides
        # Only a site's own templates need the sandbox, which is slow. Its styles and catalogues are not run.
        self._is_packaged = all(each.name in NOT_RUN for each in overrides.glob("*"))
        self.environment = (PackagedEnvironment if self._is_packaged else _Sandbox)(
            loader=FunctionLoader(self._load_template),
            bytecode_cache=CompiledTemplates(*CONFIGURED_IN) if self._is_packaged else None,
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.environment.globals |= {"_": language._, "ngettext": language.ngettext}
        self.environment.filters |= {"number": _number, "json": _compact_json}
        self.environment.filters["sentences"] = lambda parts: language.sentences(*parts)
        self._sources: dict[str, str] = {}

    def _load_template(self, name: str) -> tuple[str, str, None] | None:
        """Outside the sandbox, not even a template that has just appeared in the site's folder is run."""
        return self._load(PACKAGED + name if self._is_packaged else name)

    def _load(self, name: str) -> tuple[str, str, None] | None:
        if any(map(is_never_template, name.split("/"))):
            return None
        own = None if name.startswith(PACKAGED) else file_within(self.overrides, name)
        path = own or file_within(TEMPLATES, name.removeprefix(PACKAGED))
        return (read_file(path, str), str(path), None) if path else None

    def source(self, name: str) -> str:
        if name not in self._sources:
            self._sources[name] = (self._load(name) or ("",))[0]
        return self._sources[name]

    def render(self, template: str, /, **context: Any) -> str:
        try:
            return self.environment.get_template(template).render(context)
        except ContentError:
            raise
        except Exception as failure:  # a template can call whatever it is given, in any wrong way
            raise self._located(failure, template) from None

    def _located(self, failure: Exception, template: str) -> ContentError:
        """Jinja rewrites a traceback so that its frames stand in the templates."""
        frames = [frame for frame in traceback.extract_tb(failure.__traceback__) if not frame.filename.endswith(".py")]
        path, line = (frames[-1].filename, frames[-1].lineno or 1) if frames else (str(self.overrides / template), 1)
        if isinstance(failure, TemplateSyntaxError):
            path, line = failure.filename or path, failure.lineno
        message, help = (
            f"in this template: {getattr(failure, 'message', None) or failure}",
            "docs/themes.md lists what a template can use",
        )
        if isinstance(failure, TemplateNotFound):
            message, help = f"there is no template `{failure.name}`", "name it by its path within templates/"
        elif isinstance(failure, RecursionError):
            message, help = (
                "this template extends or includes itself",
                f'extend the packaged one: {{% extends "packaged/{Path(path).name}" %}}',
            )
        text = Path(path).read_text("utf-8", "replace") if Path(path).is_file() else ""
        shown = Path(path).relative_to(Path.cwd()) if Path(path).is_relative_to(Path.cwd()) else path
        return ContentError(*located([Diagnostic(message, line, help=help)], shown, text))


@pass_context
def _number(_context: Context, amount: int | float | Decimal) -> str:
    """It asks for the context only so that Jinja does not work it out once, in the language of the first page."""
    return language.number(amount)


def _compact_json(value: Any) -> str:
    return json.dumps(msgspec.to_builtins(value), ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=4)
def theme_for(overrides: Path, fingerprint: str) -> Theme:
    """Templates are compiled once in each process, until one of them changes."""
    return Theme(overrides)
