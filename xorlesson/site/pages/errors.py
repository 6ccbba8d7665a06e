"""Word an error for an author, with the places in the page and in the package that it passed."""

import inspect
import pkgutil
import traceback
from pathlib import Path

from xorlesson.runner.executor import describe_error, readers_frames
from xorlesson.site.cache import PACKAGE
from xorlesson.site.pages.parts import Example
from xorlesson.source_lookup import embed

_MACHINERY = (PACKAGE / "site", PACKAGE / "runner")


def explain(error: BaseException, example: Example | None = None, page: str = "the page") -> str:
    examples = {each.id: each for each in (*example.above, example)} if example else {}
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    places = []
    for frame in readers_frames(error, [*examples, "setup", *filter(_is_ours, files)]):
        name, line = frame.filename, frame.lineno or 1
        place = origin(examples[name], line, page) if name in examples else f"{name}, line {line}"
        places.append(f"{place}:\n    {frame.line}")
    return "\n".join([*places[-3:], describe_error(error, [])])


def origin(example: Example, line: int, page: str) -> str:
    """Where a line of an example's code was written: on the page, or in the package."""
    if example.fence.line != example.line:  # it is an exercise's code, and not on the page
        return f"{example.id}, line {line}"
    places = []
    for number, written in enumerate(example.fence.code.split("\n"), start=example.line + 1):
        if embed(written) == written:
            places.append(f"{page}, line {number}")
        else:
            source = pkgutil.resolve_name(written.partition("embed:")[2].strip())
            lines, first = inspect.getsourcelines(source)
            places += [f"{inspect.getfile(source)}, line {first + n}" for n in range(len(lines))]
    return places[line - 1]


def _is_ours(file: str) -> bool:
    folders = Path(file).parents
    return PACKAGE in folders and not any(folder in folders for folder in _MACHINERY)
