"""Jinja for the packaged templates. They are known, so each value that they write can skip some of its checks."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

LONGEST_REMEMBERED = 300
_escape_remembered = lru_cache(maxsize=4096)(escape)


def escaped(value: object) -> str:
    """As `escape`, which makes a new `Markup` of every value, although the output is only joined."""
    if type(value) is str and len(value) <= LONGEST_REMEMBERED:
        return _escape_remembered(value)
    if type(value) is Markup:
        return value
    return str(value) if type(value) is int else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *values: Any, **named: Any) -> Any:
        """None of our functions asks for the context, and finding that out takes longer than most of them do."""
        named.pop("_loop_vars", None)
        named.pop("_block_vars", None)
        return function(self.eval_ctx, *values, **named) if type(function) is Macro else function(*values, **named)


class FlatGlobals(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """They are copied for each rendering, and Jinja's own `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}


class PackagedEnvironment(FlatGlobals):
    code_generator_class, context_class = _Compiler, _Context
