"""One puzzle's answers and figures, remembered apart from the prose around them, and worked out only if missing."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from generator import language
from generator.diagnostics import Place
from generator.pages.context import PageContext
from generator.records import key_of

if TYPE_CHECKING:
    from generator.pages.answers import Answers

SPARE_ANSWERS = 20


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

    def remember(self) -> None:
        """Some earlier answers are kept too: another page may hold the same block, or an edit may be undone."""
        if self.asked.keys() - self.stored.keys():
            earlier = [(name, answer) for name, answer in self.stored.items() if name not in self.asked]
            self.context.store.put(self.key, self.asked | dict(earlier[:SPARE_ANSWERS]))
