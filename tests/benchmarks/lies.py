"""Change each number, operator and direction in the lessons' prose, and count what is caught.

It finds them with patterns of its own, so that it shares no blind spot with the doc tests. Run it
as a module to list the changes that slip through.
"""

import random
import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from tests.project_copy import PROJECT
from xorlesson.site.pages.parser import read_page
from xorlesson.site.proof.page import PageProof
from xorlesson.site.proof.sybil_parser import in_paragraphs

COLUMNS = ("what was changed", "changes", "caught")
_PAGES = [PROJECT / "docs/index.md", *sorted(PROJECT.glob("docs/lessons/*.md"))]
_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_PAIRS = """up/down rise/fall rises/falls rose/fell higher/lower larger/smaller positive/negative
    grow/shrink grows/shrinks faster/slower +/− ×/÷"""
_OPPOSITES = {a: b for pair in _PAIRS.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
_SKIPPED = re.compile(
    r"<.*?>|\]\(.*?\)|\{.*?\}|^[ #]*\d+\. |\w\[.*?\]|`(?![\d(\[-]|\w+ = )[^`]*`"  # not prose
    r"|(?i:hop|unit|row|lesson|exercise|hint|layer)s? \d+( (and|of) \d+)?|\b(19\d\d|30\d\d)\b"
)
_KINDS = {
    "a numeral": r"(?<![\w.])\d+(?:[.,]\d+)*(?:e-\d+)?",
    "a number in words": rf"\b(?:{'|'.join(_WORDS)})\b",
    "an operator": r"(?<= )[+−×÷](?= )",
    "a direction": rf"\b(?:{'|'.join(word for word in _OPPOSITES if word.isalpha())})\b",
}


def rows():
    results = defaultdict(list)
    for kind, _, is_caught in trials():
        results[kind].append(is_caught)
    for kind, caught in results.items():
        yield kind, str(len(caught)), f"{sum(caught)} ({sum(caught) / len(caught):.0%})"


def trials():
    chance = random.Random(0)
    for page in _PAGES:
        proof = PageProof(page)
        for part in in_paragraphs(read_page(page.read_text(encoding="utf-8-sig"))):
            assert not _fails(proof, part), f"{page} must pass as it stands"
            for line in part if isinstance(part, list) else []:
                for kind, text, where in _lies(line.text, chance):
                    lie = [replace(each, text=text) if each is line else each for each in part]
                    yield kind, f"{page.stem}:{line.line}: {where}", _fails(proof, lie)


def _fails(proof, part):
    with np.errstate(all="ignore"):  # a changed formula may divide by zero
        return proof.has_test_for(part) and bool(list(proof.faults(part)))


def _lies(text, chance):
    prose = _SKIPPED.sub(_blanked, re.sub("<!--.*?-->", _blanked, text))
    for kind, pattern in _KINDS.items():
        for found in re.finditer(pattern, prose):
            before, after = text[: found.start()], text[found.end() :]
            new = _changed(found[0], chance)
            yield kind, before + new + after, f"{before[-35:]}[{found[0]} > {new}]{after[:30]}"


def _blanked(found):
    return "#" * len(found[0])


def _changed(old, chance):
    if old in _OPPOSITES:
        return _OPPOSITES[old]
    if old in _WORDS:
        return chance.choice([word for word in _WORDS if word != old])
    place = chance.choice([digit.start() for digit in re.finditer(r"\d", old)])
    return old[:place] + chance.choice("0123456789".replace(old[place], "")) + old[place + 1 :]


if __name__ == "__main__":
    for kind, where, is_caught in trials():
        if not is_caught:
            print(f"{kind}: {where}")
