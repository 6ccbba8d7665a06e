"""Go down a page: run each example as Run would, and check each paragraph with their names."""

import difflib
import re
import symtable
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

import numpy as np

import xorlesson
from xorlesson.exercises.catalogue import FOLDER, line_of
from xorlesson.runner import executor
from xorlesson.runner.executor import Namespace
from xorlesson.runner.replay import printed_by
from xorlesson.runner.unavailable import obstacles
from xorlesson.site.pages.errors import explain, origin
from xorlesson.site.pages.parser import has_run
from xorlesson.site.pages.parts import Example, Prose, Setup
from xorlesson.site.proof import claims

Paragraph: TypeAlias = list[Prose]
Testable: TypeAlias = Example | Setup | Paragraph


def public_names() -> Namespace:
    """What a claim or a docstring's example may use without an import."""
    return {"np": np} | {name: getattr(xorlesson, name) for name in xorlesson.__all__}


def output_faults(example: Example, names: Namespace) -> Iterator[str]:
    """Run the example in `names`, and compare what it prints with what the page shows."""
    printed = printed_by(example.with_above(), names)
    is_session = executor.is_session(example.code)
    shown = executor.shown_output(example.code) if is_session else example.output
    left, right = ([line.rstrip() for line in text.splitlines()] for text in (shown, printed))
    if not example.is_measured:
        yield from difflib.unified_diff(
            left, right, "the page shows", "the code prints", lineterm=""
        )


def _bound_in(example: Example) -> list[str]:
    symbols = symtable.symtable(executor.as_script(example.code), example.id, "exec").get_symbols()
    return [each.get_name() for each in symbols if each.is_assigned() or each.is_imported()]


class PageProof:
    def __init__(self, page: Path) -> None:
        self._page = str(page)
        address = page.as_posix().rpartition("/docs/")[2]
        self._has_run = has_run(address)
        self._is_lesson = address.startswith("lessons/") or address == "index.md"
        self._shared = public_names()
        self._hidden: Namespace = {}
        self._standalone: Namespace = {}  # the last example's names, if it is standalone
        self._slow: set[str] = set()

    def has_test_for(self, part: Testable) -> bool:
        if isinstance(part, list):
            return claims.can_be_wrong("\n".join(line.text for line in part), self._is_lesson)
        return not (isinstance(part, Example) and part.is_listing)

    def faults(self, part: Testable) -> Iterator[str]:
        if isinstance(part, list):
            yield from self._paragraph_faults(part)
            return
        try:
            if isinstance(part, Setup):
                self._set_up(part)
            else:
                yield from self._example_faults(part)
        except (Exception, SystemExit) as error:
            yield explain(error, part if isinstance(part, Example) else None, self._page)
            if isinstance(error, NameError) and error.name in self._slow:
                yield f"A slow example defines {error.name}, and Run does not replay those."

    def _names(self) -> Namespace:
        return self._shared | self._hidden | self._standalone

    def _set_up(self, setup: Setup) -> None:
        before, names = self._names(), self._names()
        executor.run("\n" * setup.line + setup.code, "setup", names)  # numbered as on the page
        bound = {n: value for n, value in names.items() if before.get(n, ...) is not value}
        self._hidden |= bound
        self._standalone |= bound

    def _example_faults(self, example: Example) -> Iterator[str]:
        for line, reason in obstacles(example.code, example.id) if self._has_run else []:
            yield f"{origin(example, line, self._page)}: {reason}"
        names: Namespace = {}
        try:
            yield from output_faults(example, names)
        finally:
            self._standalone = names if "standalone" in example.flags else {}
            if "standalone" not in example.flags:
                self._shared |= names
                for name in _bound_in(example):  # or claims would go on seeing the hidden value
                    self._hidden.pop(name, None)
            self._slow |= names.keys() if "slow" in example.flags else set()

    def _paragraph_faults(self, paragraph: Paragraph) -> Iterator[str]:
        text = "\n".join(line.text for line in paragraph)
        for place, fault in claims.faults_in(text, self._names(), self._is_lesson):
            line = paragraph[text.count("\n", 0, place)]
            yield f"{self._origin(line)}: {fault}"

    def _origin(self, prose: Prose) -> str:
        if not prose.exercise:
            return f"{self._page}, line {prose.line}"
        line = line_of(prose.exercise, "exercise.toml", re.escape(prose.text))
        return f"{FOLDER / prose.exercise / 'exercise.toml'}, line {line}"
