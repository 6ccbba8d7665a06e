"""What a check returns, and how it is laid out as text and as HTML."""

import html
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from xorlesson.checking.readings import Reading

Verdict: TypeAlias = Literal["pass", "fail", "unsure"]

WIDTH = 60
_MOST_NAMES = 8
_EDGE_COLOURS = {"pass": "#2e9e57", "fail": "#e0483e", "unsure": "#c98a00"}


@dataclass(frozen=True, repr=False)
class Report:
    """The result of a check. Print it to read it; it counts as true only for a pass.

    Attributes:
        verdict: `"pass"`, `"fail"` or `"unsure"`.
        wrong: The names of the groups whose slopes are wrong, in the order of the parameters.
        paragraphs: What was found, the verdict first.
        readings: The lesson sections that explain it.
        line: The line of the reader's code that raised an error, if one did.

    Examples:
        >>> report = check_gradient(lambda x: x**2, lambda x: x, 3.0)
        >>> report.verdict, report.wrong, bool(report)
        ('fail', ['params'], False)
    """

    verdict: Verdict
    wrong: list[str]
    paragraphs: tuple[str, ...]
    readings: tuple[Reading, ...] = ()
    line: int | None = None

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __repr__(self) -> str:
        return wrapped(joined(self.paragraphs, self.readings))

    def _repr_html_(self) -> str:
        # Only the edge has a colour of its own, so the text suits a light or a dark theme.
        style = (
            "white-space: pre-wrap; color: inherit; background: none; padding-left: 1em; "
            f"border-left: 4px solid {_EDGE_COLOURS[self.verdict]}"
        )
        return f'<pre style="{style}">{html.escape(str(self))}</pre>'


class Note(NamedTuple):
    """A paragraph of a report, with the section that explains it."""

    text: str
    reading: Reading | None = None


def assembled(verdict: Verdict, headline: str, wrong: list[str], notes: Iterable[Note]) -> Report:
    """A report that says each thing once."""
    unique = dict.fromkeys(notes)
    paragraphs = dict.fromkeys([f"{verdict.upper()}: {headline}", *(note.text for note in unique)])
    sections = dict.fromkeys(note.reading for note in unique if note.reading)
    return Report(verdict, wrong, tuple(paragraphs), tuple(sections))


def listed(names: Sequence[str]) -> str:
    """Names as in a sentence: W1, b1 and W2."""
    if len(names) > _MOST_NAMES:
        names = [*names[:3], f"{len(names) - 3:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def joined(paragraphs: Iterable[str], readings: Iterable[Reading]) -> str:
    """The paragraphs, then where to read more, with long lines left for a page to wrap."""
    pointers = (f"Read: {title}\n  {address}" for title, address in readings)
    return "\n\n".join([*paragraphs, *pointers])


def wrapped(text: str) -> str:
    """The text with its lines broken, for a terminal."""
    return "\n".join(map(_wrap, text.splitlines()))


def _wrap(line: str) -> str:
    indent = line[: len(line) - len(line.lstrip())]
    return textwrap.fill(line, WIDTH, subsequent_indent=indent, break_on_hyphens=False)
