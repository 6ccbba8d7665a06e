"""Tell from a file's name and text, without running it, which exercises it answers."""

import ast
import re
import symtable
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path

from xorlesson.exercises import Exercise

Catalogue = Mapping[str, Exercise]

_FUNCTION = re.compile(r"\bdef\s+(\w+)\s*\(([^)]{0,200})")
_GRADIENT = re.compile(r"\w*(back|grad|slope)\w* .*\b(net|layers)\b.*\bdata\b.*", re.DOTALL)


def answered(source: str, file: Path, catalogue: Catalogue) -> tuple[list[str], list[str]]:
    """The exercises that it certainly answers, and those whose names it may share by chance."""
    symbols = symtable.symtable(source, str(file), "exec").get_symbols()
    defined = {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
    fitting = [name for name, each in catalogue.items() if defined.issuperset(each.needs)]
    # A renamed file often keeps part of its name, or the heading that `xorlesson start` wrote.
    likeliest_first = [
        *_closest(file.stem, fitting),
        *sorted((name for name in fitting if name in _spelt(file.stem)), key=len, reverse=True),
        *(name for name in fitting if f"xorlesson check {name}.py" in source),
        *(name for name in fitting if catalogue[name].telltale in source),
    ]
    certain = _one_for_each_need(likeliest_first, catalogue)
    # These do not fit, and their checks will say what is missing.
    if certain:
        certain += _misnamed(source, certain, catalogue)
    elif file.stem.lower() in catalogue:
        certain = [file.stem.lower()]
    return certain, _one_for_each_need(fitting, catalogue)


def _one_for_each_need(names: list[str], catalogue: Catalogue) -> list[str]:
    """Several exercises ask for `backprop`, and a file answers only the first of them."""
    first: dict[tuple[str, ...], str] = {}
    for name in names:
        first.setdefault(tuple(catalogue[name].needs), name)
    return list(first.values())


def _misnamed(source: str, answered: list[str], catalogue: Catalogue) -> list[str]:
    """Other exercises whose function is here too, but misspelt or inside a class."""
    functions = _function_exercises(catalogue)
    near = {n for name, _ in _FUNCTION.findall(source) for n in _closest(name, functions, 0.85)}
    asked = " ".join(need for name in answered for need in catalogue[name].needs)
    return sorted(name for name in near if name not in asked)


def _function_exercises(catalogue: Catalogue) -> list[str]:
    """The exercises named after their function, except common names such as `divide`."""
    return [name for name, each in catalogue.items() if name in each.needs and not each.telltale]


def resemblance(source: str, stem: str, catalogue: Catalogue) -> str:
    """Why a file that answers nothing still looks like an answer; empty if it does not."""
    functions = _function_exercises(catalogue)
    if function := _lookalike(source, functions):
        return (
            f"It has a function named {function}. An answer is a function outside any class, "
            f"named exactly as its exercise asks, such as {_closest(function, functions, 0)[0]}."
        )
    for name in _closest(stem, catalogue):
        return f"Its name is like {name}.py, which defines {', '.join(catalogue[name].needs)}."
    return ""


def mentions_an_exercise(source: str, stem: str, catalogue: Catalogue) -> bool:
    """The most that can be told of text that is not valid Python."""
    needs = "|".join(need for each in catalogue.values() for need in each.needs)
    defines = re.search(rf"xorlesson|^(def |class )?({needs}) *[=(:]", source, re.MULTILINE)
    return bool(defines or resemblance(source, stem, catalogue))


def could_hold_an_answer(source: str, needs: Collection[str]) -> bool:
    """An answer is either worked out with the package or typed in as a plain value."""
    return "xorlesson" in source or any(
        isinstance(statement, ast.Assign)
        and ast.unparse(statement.targets[0]) in needs
        and isinstance(statement.value, ast.Constant | ast.List | ast.Tuple)
        for statement in ast.parse(source).body
    )


def _lookalike(source: str, needs: Collection[str]) -> str:
    """A function, at any depth, that has nearly one of these names or is called like a gradient."""
    for name, parameters in _FUNCTION.findall(source):
        spelt = _spelt(name)
        is_alike = _closest(name, needs) or any(need in spelt for need in needs)
        if (is_alike or _GRADIENT.match(f"{spelt} {parameters}")) and not spelt.startswith("test"):
            return str(name)
    return ""


def _closest(name: str, names: Collection[str], cutoff: float = 0.8) -> list[str]:
    return get_close_matches(_spelt(name), list(names), n=1, cutoff=cutoff)


def _spelt(name: str) -> str:
    return re.sub(r"\W+", "_", name.lower())
