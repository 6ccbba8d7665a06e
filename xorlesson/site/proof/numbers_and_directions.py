"""Find what a paragraph states that could be wrong: its numbers and its directions."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

from xorlesson.figures.drawing.checked_words import (
    MULTIPLES,
    NUMBERS,
    SIGNS,
    UNMISTAKABLE,
    words_fit,
)

SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
NUMERAL = (
    r"(?:(?<![\w)\]])[−–-])?(?<![\w.])(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d+)?"
    rf"(?:e[−–+-]?\d+|/\d+|[{SUPERSCRIPTS}]+)?%?"
)
_WORD = f"(?:{'|'.join(NUMBERS)})"
_MULTIPLE = f"(?: (?:{'|'.join(MULTIPLES)}))"
_DIRECTION = rf"\b(?:{'|'.join(SIGNS)})\b"
_STATEMENT = re.compile(
    rf"(?P<numeral>{NUMERAL})"
    rf"|(?<![\w-])(?P<word>{_WORD}(?:(?<=ty)-{_WORD})?{_MULTIPLE}*|a{_MULTIPLE}+)\b"
    rf"|(?P<direction>{_DIRECTION})",
    re.IGNORECASE,
)

_NOT_TEXT = r"<!--(?s:.*?)-->|</?[a-z][^>]*>|\]\([^)]*\)|https?://\S+|\{ *[#.:][^}]*\}|&#?\w+;"
_ONLY_NUMBERS = re.compile(rf"`(?:[\w.\[\]]+ *= *)?(?:{NUMERAL}|[\[\](), ])+`")
_NUMBERED = "hop|exercise|unit|row|column|input|layer|seed|hint|part|round|chapter|version"
_LABEL = re.compile(
    rf"""\bhint\ \d+\ of\ \d+
    | \b(?:{_NUMBERED})\s+\d+(?![.,]?\d)
    | \b(?:{_NUMBERED})s\s+\d+(?![.,]?\d)(?:(?:,|\s+and|\s+to|\s+or)\s+\d+\b(?![.,]\d))*
    | \b(?:lesson|python|numpy|pytorch|CC\ BY|doi:)\s*\d[\w./]* | \b30(?:52|53|91)\b
    | (?:\b(?:in|since|until|from|to|by)\s|[(,]\s?)(?:19\d|20[0-2])\d\b(?!\s(?!was|is)\w+s\b)
    | ^[\s>\#]*\d+\.\s | (?<=\w)(?:\[[\w,:+\ -]+\])+
    | \brise\sover\srun\b
    | {_DIRECTION}\s+n?or\s+(?:too\s+)?{_DIRECTION}""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_BEFORE_A_DIRECTION = r"(?:\b(?:go|goes|went|moves?|moved|too)\s+|\*\*)$"


@dataclass(frozen=True)
class Statement:
    kind: str  # numeral, word or direction
    text: str
    start: int
    end: int
    needs_claim: bool

    def fits(self, value: float) -> bool:
        if self.kind == "numeral":
            return rounds_to(value, self.text)
        return words_fit(self.text, value)


def rounds_to(value: float, numeral: str, slack: int = 0) -> bool:
    """`slack` is how far out the last digit may be."""
    text = re.sub("[−–]", "-", numeral).replace(",", "")
    if power := re.fullmatch(rf"(.+?)([{SUPERSCRIPTS}]+)", text):
        return math.isclose(value, float(power[1]) ** int(plain_digits(power[2])))
    if "/" in text:
        top, bottom = text.split("/")
        return math.isclose(value, float(top) / float(bottom))
    shown = Decimal(text.removesuffix("%"))
    actual = Decimal(value * 100 if text.endswith("%") else value)
    last_digit = Decimal(1).scaleb(int(shown.as_tuple().exponent))
    # The 1e-9 lets a tie round either way: 0.125 may be shown as 0.12 or as 0.13.
    allowed = last_digit * (Decimal("0.5") + slack + Decimal("1e-9"))
    return actual.is_finite() and abs(actual - shown) <= allowed


def plain_digits(superscript: str) -> str:
    return superscript.translate(str.maketrans(SUPERSCRIPTS, "-0123456789"))


def statements_in(paragraph: str) -> list[Statement]:
    text = re.sub(_NOT_TEXT, lambda markup: "\0" * len(markup[0]), paragraph)
    labels = [found.span() for found in _LABEL.finditer(text)]
    code = [found for found in re.finditer(r"`[^`]+`", text) if not states_numbers(found[0])]
    arithmetic = [found.span() for found in code if re.search(r" [-+*/] |\*\*", found[0])]

    def needs_claim(found: re.Match[str]) -> bool:
        if _is_within(found, labels):
            return False
        if _is_within(found, [each.span() for each in code]):
            is_whole = found[0].lstrip("-").isdigit()  # as in `sum(axis=0)`
            return found.lastgroup == "numeral" and (not is_whole or _is_within(found, arithmetic))
        if found.lastgroup == "direction":
            return _states_a_sign(found)
        return found[0].lower() not in ("zero", "one", "two", "twice", "half")

    return [
        Statement(str(found.lastgroup), found[0], *found.span(), needs_claim(found))
        for found in _STATEMENT.finditer(text)
    ]


def states_numbers(code: str) -> bool:
    """Whether inline code is no more than numbers, such as `1e-5`, `m = 1` or `(1, 0)`."""
    return bool(_ONLY_NUMBERS.fullmatch(code))


def _is_within(found: re.Match[str], spans: list[tuple[int, int]]) -> bool:
    return any(start <= found.start() < end for start, end in spans)


def _states_a_sign(direction: re.Match[str]) -> bool:
    before, after = direction.string[: direction.start()], direction.string[direction.end() :]
    if re.match(r"(?:[^.!?]|\.\w)*\?", after):  # the sentence is a question
        return False
    is_unmistakable = direction[0].lower() in re.split(r"[\s/]+", UNMISTAKABLE)
    return is_unmistakable or bool(re.search(_BEFORE_A_DIRECTION, before))
