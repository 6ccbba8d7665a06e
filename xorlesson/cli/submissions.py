"""Find the answers in what was handed in, and account for every file that may hold one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from xorlesson.cli import file_contents, recognition
from xorlesson.cli.recognition import Catalogue
from xorlesson.cli.refusal import Refusal
from xorlesson.runner.executor import describe_error

_PYTHON = (".py", ".pyw", ".ipynb")
_DOCUMENTS = ("", ".txt", ".rtf", ".doc", ".docx", ".odt")
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")
_TOOLS_FOLDERS = ("__pycache__", "__MACOSX", "node_modules", "site-packages")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_NO_ANSWER = "It defines nothing that an exercise asks for."


@dataclass
class Submission:
    """One file, with either its answers or the reason that it was not judged."""

    file: Path
    answers: dict[str, str] = field(default_factory=dict)  # each exercise's code
    reason: str = ""
    is_harmless: bool = False  # not judged, and does not look like an answer
    signature: str | None = None  # the name in a work file; None for any other file


def find(path: Path, catalogue: Catalogue) -> list[Submission]:
    if not path.exists():
        raise Refusal(f"{path} does not exist.")
    if not path.is_dir():
        return _read(path, catalogue, was_chosen=True)
    return _in_folder(path, catalogue, visited=set())


def _in_folder(folder: Path, catalogue: Catalogue, visited: set[Path]) -> list[Submission]:
    visited.add(folder.resolve())  # a link may lead back here
    place = {f"{name}.py": number for number, name in enumerate(catalogue)}
    try:
        paths = sorted(folder.iterdir(), key=lambda p: (place.get(p.name, len(place)), p.name))
        folders = [path for path in paths if path.is_dir()]
    except OSError as error:
        return [Submission(folder, reason=f"It could not be opened: {error.strerror}.")]
    files = (path for path in paths if path not in folders and not path.name.startswith("._"))
    found = [each for file in files for each in _read(file, catalogue, was_chosen=False)]
    _excuse_helpers(found)
    for inner in folders:
        if not _is_left_out(inner) and inner.resolve() not in visited:
            found += _in_folder(inner, catalogue, visited)
    return found


def _is_left_out(folder: Path) -> bool:
    is_environment = any(any(folder.glob(mark)) for mark in _ENVIRONMENT_MARKS)
    return is_environment or folder.name.startswith(".") or folder.name in _TOOLS_FOLDERS


def _excuse_helpers(neighbours: list[Submission]) -> None:
    code = "\n".join(source for each in neighbours for source in each.answers.values())
    imported = set(re.findall(r"^[ \t]*(?:from|import) +(\w+)", code, re.MULTILINE))
    for each in neighbours:
        if each.reason and each.file.suffix == ".py" and each.file.stem in imported - {"xorlesson"}:
            each.reason, each.is_harmless = "An answer beside it imports it.", True


def _read(file: Path, catalogue: Catalogue, was_chosen: bool) -> list[Submission]:
    """Nothing, for a file in a folder that is of no interest, such as a picture."""
    suffix = file.suffix.lower()
    try:
        if suffix in _ARCHIVES:
            raise Refusal("This is an archive. Check the files that are in it, in its place.")
        if suffix in (*_PYTHON, ".json") and not file.is_file():
            raise Refusal("It is a broken link, or not an ordinary file.")
        if suffix == ".json":
            is_other_data = file.stat().st_size and not (was_chosen or file_contents.is_work(file))
            return [] if is_other_data else list(_work(file, catalogue))
        if was_chosen or suffix in _PYTHON:
            return [_code(file, catalogue, was_chosen)]
        if suffix in _DOCUMENTS and file.is_file() and _is_code_in_disguise(file, catalogue):
            raise Refusal("It looks like an answer, but its name does not end in .py or .json.")
    except Refusal as refusal:
        return [Submission(file, reason=str(refusal))]
    except OSError as error:
        return [Submission(file, reason=f"It could not be read: {error.strerror}.")]
    return []


def _work(file: Path, catalogue: Catalogue) -> Iterator[Submission]:
    signature, answers = file_contents.work(file)
    known = {name: answers[name] for name in catalogue if name in answers}
    if known:
        yield Submission(file, known, signature=signature)
    if unknown := ", ".join(name for name in answers if name not in known):
        reason = f"This copy of xorlesson has no exercise named {unknown}."
        yield Submission(file, reason=reason, signature=signature)
    if not answers:
        yield Submission(file, reason="It holds no answer to any exercise.", signature=signature)


def _code(file: Path, catalogue: Catalogue, was_chosen: bool) -> Submission:
    if file.name.startswith(".") and not was_chosen:
        return Submission(file, reason="It is a hidden file.", is_harmless=True)
    is_notebook = file.suffix.lower() == ".ipynb"
    source = file_contents.notebook(file) if is_notebook else file_contents.script(file)
    try:
        certain, possible = recognition.answered(source, file, catalogue)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        matters = was_chosen or recognition.mentions_an_exercise(source, file.stem, catalogue)
        reason = describe_error(error, [str(file)]) if matters else "It is not valid Python."
        return Submission(file, reason=reason, is_harmless=not matters)
    if names := certain or (possible if was_chosen else []):
        return Submission(file, dict.fromkeys(names, source))
    for name in possible:
        if recognition.could_hold_an_answer(source, catalogue[name].needs):
            raise Refusal(f"It may answer {name}. If so, name it {name}.py, or check it alone.")
    reason = recognition.resemblance(source, file.stem, catalogue)
    return Submission(file, reason=reason or _NO_ANSWER, is_harmless=not (reason or was_chosen))


def _is_code_in_disguise(file: Path, catalogue: Catalogue) -> bool:
    stem, *endings = file.name.lower().split(".")
    if stem in catalogue or {"py", "ipynb"} & set(endings) or file_contents.is_work(file):
        return True
    return bool(recognition.resemblance(file_contents.beginning(file), "", catalogue))
