"""What an author's example may not use, because Python in a page lacks it."""

import ast
import sys
from collections.abc import Iterator

from xorlesson.runner.executor import as_script

# These need a network, a terminal, a screen, an event loop of their own, threads or processes.
MISSING = {
    *("asyncio", "concurrent", "curses", "dbm", "ensurepip", "fcntl", "grp", "http.client"),
    *("idlelib", "multiprocessing", "pwd", "readline", "resource", "socket", "ssl", "subprocess"),
    *("syslog", "termios", "threading", "tkinter", "turtle", "urllib.request", "venv"),
    *("numpy.f2py", "xorlesson.cli", "xorlesson.site"),
}
_PRESENT = {*sys.stdlib_module_names, "numpy", "xorlesson"}
_CALLS = {"input": "ask for input", "breakpoint": "start a debugger", "open": "reach your files"}


def obstacles(source: str, filename: str = "<unknown>") -> list[tuple[int, str]]:
    """Each line that could not run in a page, with the reason."""
    nodes = ast.walk(ast.parse(as_script(source), filename))
    return sorted({obstacle for node in nodes for obstacle in _obstacles_in(node)})


def _obstacles_in(node: ast.AST) -> Iterator[tuple[int, str]]:
    match node:
        case ast.Call(func=ast.Name(id=name)) if name in _CALLS:
            yield node.lineno, f"{name}() cannot {_CALLS[name]} in the page"
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for missing in filter(None, (_missing(package + each.name) for each in aliases)):
                yield node.lineno, f"the page cannot use {missing}"


def _missing(module: str) -> str | None:
    top = module.partition(".")[0]
    if top not in _PRESENT:
        return top
    return next((name for name in MISSING if f"{module}.".startswith(f"{name}.")), None)
