"""The Sybil parser: one test for each example, and for each paragraph that could be wrong."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path

import sybil

from xorlesson.site.pages.parser import read_page
from xorlesson.site.pages.parts import CLAIM, Example, PageError, Part, Prose, Setup
from xorlesson.site.proof.page import PageProof, Testable

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n.*?\n(---|\.\.\.)[ \t]*\n", re.DOTALL)


def parse_page(document: sybil.Document) -> Iterator[sybil.Region]:
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), document.text)
    try:
        parts = read_page(text)
    except PageError as error:
        raise ValueError(f"{document.path}, {error}") from None
    proof = PageProof(Path(document.path))
    testable = [each for each in in_paragraphs(parts) if proof.has_test_for(each)]
    offsets = [0, *accumulate(len(line) + 1 for line in document.text.split("\n"))]
    # All of an exercise stands on one line of the page.
    for line, on_line in groupby(testable, key=_line_of):
        evaluate = partial(_evaluate, proof)
        yield sybil.Region(offsets[line - 1], offsets[line] - 1, list(on_line), evaluate)


def _line_of(testable: Testable) -> int:
    return testable[0].line if isinstance(testable, list) else testable.line


def _evaluate(proof: PageProof, test: sybil.Example) -> str:
    return "\n".join(fault for each in test.parsed for fault in proof.faults(each))


def in_paragraphs(parts: list[Part]) -> list[Testable]:
    """A claim on a line of its own belongs to the paragraph or table above it."""
    found: list[Testable] = []
    has_ended = True
    for part in parts:
        if isinstance(part, Prose) and part.text.strip("> "):
            is_claim = not CLAIM.sub("", part.text).strip("> ")
            if found and isinstance(found[-1], list) and (is_claim or not has_ended):
                found[-1].append(part)
            else:
                found.append([part])
        elif isinstance(part, Example | Setup):
            found.append(part)
        has_ended = not (isinstance(part, Prose) and part.text.strip("> "))
    return found
