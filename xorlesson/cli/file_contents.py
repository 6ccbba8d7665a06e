"""Get the code out of a Python file, a notebook or a work file downloaded from the site."""

import ast
import json
import re
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from xorlesson.cli.refusal import Refusal

WORK_FORMAT = "xorlesson-work"
LARGEST_SCRIPT = 1_000_000  # bytes
LARGEST_JSON = 20_000_000  # a notebook holds its pictures too
_WORK_VERSION = 1
_TYPED = "#exercise-"
# Each outranks the one before: taps under way, typed code, and a whole tapped answer.
_ANSWER_KINDS = ("#tapping:", _TYPED, "#taps:")
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|writefile .*\.py\b)")
# A magic, a shell command or a request for help.
_FOR_IPYTHON = re.compile(r"^( *)(?:(?:\w+ *= *)?[%!?](?!=).*|(?:pip|conda) \w.*|\S+\?)$", re.M)
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def script(file: Path) -> str:
    try:
        source = decode_source(_read(file, LARGEST_SCRIPT))
        if "\0" not in source:
            return source
    except (SyntaxError, UnicodeDecodeError):
        pass
    raise Refusal(
        "The file is not UTF-8 text: it may be in UTF-16, or another encoding. "
        "Save it with the encoding UTF-8."
    )


def notebook(file: Path) -> str:
    """The code cells from the top down, without the lines that only IPython understands."""
    try:
        cells = json.loads(_read(file, LARGEST_JSON))["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except _MALFORMED:
        raise Refusal("The notebook is damaged. Save it again from Jupyter.") from None
    return "\n".join(_as_python(cell) for cell in code if not _OTHER_LANGUAGE.match(cell))


def _as_python(cell: str) -> str:
    try:
        ast.parse(cell)
    except (SyntaxError, ValueError):
        return _FOR_IPYTHON.sub(r"\1pass", re.sub(r"(?m)^( *)%time +", r"\1", cell))
    return cell


def beginning(file: Path) -> str:
    """The ASCII at the start of any file, to search for signs of an answer."""
    with file.open("rb") as stream:
        # UTF-16 has a zero beside each such letter.
        return stream.read(LARGEST_SCRIPT).replace(b"\0", b"").decode("ascii", "ignore")


def is_work(file: Path) -> bool:
    """Whether it is, or once was, a work file."""
    return WORK_FORMAT in file.name or f'"{WORK_FORMAT}"' in beginning(file)


def work(file: Path) -> tuple[str, dict[str, str]]:
    """The reader's name, and their answer to each exercise. Stored marks are ignored."""
    try:
        content = json.loads(_read(file, LARGEST_JSON))
        if content["format"] == WORK_FORMAT:
            _require_known_version(content)
            return _text(content.get("name", "")), _answers(content["records"])
    except _MALFORMED:
        pass
    raise Refusal("This is not a work file, or it is damaged. Download it again from the site.")


def _answers(records: dict[str, Any]) -> dict[str, str]:
    answers = {}
    for kind in _ANSWER_KINDS:
        for key, record in records.items():
            if name := key.partition(kind)[2]:
                _require_known_version(record)
                if record.get("edited") if kind == _TYPED else record.get("code"):
                    answers[name] = _text(record["code"])
    return answers


def _require_known_version(content: dict[str, Any]) -> None:
    if content["version"] > _WORK_VERSION:
        raise Refusal("A later version of the site wrote this. Update xorlesson to check it.")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _read(file: Path, limit: int) -> bytes:
    if file.stat().st_size > limit:
        raise Refusal(f"The file is too large; expected at most {limit:,} bytes.")
    return file.read_bytes()
