"""What an exercise's check tells the reader."""

import re
from textwrap import indent

from xorlesson.checking.readings import Reading
from xorlesson.checking.report import Report

Outcome = Report  # an author's check.py may give its result this name

_BLOCK = re.compile(r"```(?P<info>[^\n]*)\n(?P<code>.*?)\n```|\S.*?(?=\n\s*\n|\n```|\Z)", re.DOTALL)
# Code comes first, so that nothing inside it is taken for emphasis or a comment.
_MARKUP = re.compile(
    r"(?P<ticks>`+)(?P<code>.+?)(?P=ticks)"
    r"|(?<![\w*)\]])(?P<stars>\*{1,3})(?=[^\s*])(?P<stressed>(?:`[^`]+`|[^`])+?)"
    r"(?<!\s)(?P=stars)(?![\w*])"
    r"|<!--.*?-->"
)


class Unusable(Exception):
    """An answer that is neither right nor wrong, because it is not an answer yet."""


def plain(markdown: str) -> tuple[str, ...]:
    """An exercise's Markdown as plain text: one line for each paragraph, and code as it stands."""
    blocks = (
        indent(block["code"], "    ") if block["code"] else _unmarked(" ".join(block[0].split()))
        for block in _BLOCK.finditer(markdown)
        if "setup" not in (block["info"] or "")
    )
    return tuple(filter(None, blocks))


def _unmarked(text: str) -> str:
    return _MARKUP.sub(lambda found: found["code"] or _unmarked(found["stressed"] or ""), text)


def right(message: str) -> Report:
    return Report("pass", [], plain(message))


def wrong(message: str, *readings: Reading) -> Report:
    return Report("fail", [], plain(message), readings)


def unsure(message: str) -> Report:
    return Report("unsure", [], plain(message))
