"""One puzzle's answers and figures, remembered apart from the prose around them, and worked out only if missing."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from generator import language
from generator.diagnostics import Place
from generator.pages.context import PageContext
from generator.records import key_of

if TYPE_CHECKING:
    from generator.pages.answers import Answers


class Solved:
    def __init__(self, text: str, place: Place, context: PageContext) -> None:
        self.text, self.place, self.context = text, place, context
        self.questions = context.project.questions
        self.key = key_of("puzzle", text, language.current(), self.questions, context.figure_fingerprint)
        self.stored: dict[str, Any] = context.store.get(self.key) or {}
        self.asked: dict[str, Any] = {}
        self.head: dict[str, Any] = self.ask("head")

    @cached_property
    def _answers(self) -> "Answers":
        # A page whose puzzles are all remembered never loads the solver.
        from generator.pages.answers import Answers

        return Answers(self.text, self.place, self.context)

    def ask(self, question: str, *arguments: Any) -> Any:
        name = ascii((question, *arguments))
        if name not in self.asked:
            self.asked[name] = (
                self.stored[name] if name in self.stored else getattr(self._answers, question)(*arguments)
            )
        return self.asked[name]

    def remember(self, complete: bool) -> None:
        """A page with errors may not have got as far as asking for everything, so then nothing is forgotten."""
        if self.asked.keys() - self.stored.keys():
            self.context.store.put(self.key, self.asked if complete else self.stored | self.asked)
