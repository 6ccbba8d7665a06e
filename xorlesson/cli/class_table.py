"""Who solved what, for a terminal and for a spreadsheet."""

import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from xorlesson.checking.report import Verdict

_WORDS = {"pass": "right", "fail": "wrong", "unsure": "not judged", None: ""}
_MARKS = {"pass": "+", "fail": "x", "unsure": "?", None: "."}
_WIDEST_NAME = 40  # a longer one pushes only its own row out of line


@dataclass
class Student:
    name: str
    place: str  # the file or folder that they handed in
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    unjudged_files: int = 0

    @property
    def solved(self) -> int:
        return list(self.verdicts.values()).count("pass")


def as_text(students: Sequence[Student], exercises: Sequence[str]) -> str:
    uses = Counter(student.name for student in students)
    labels = [s.name if uses[s.name] == 1 else f"{s.name} ({s.place})" for s in students]
    width = min(max(map(len, labels)), _WIDEST_NAME)

    def line(label: str, cells: Sequence[object], total: object) -> str:
        return f"{label:{width}}{''.join(f'{cell:>3}' for cell in cells)}  {total}"

    numbers = range(1, len(exercises) + 1)
    lines = [f"{number:>2} {name}" for number, name in zip(numbers, exercises, strict=True)]
    lines += ["+ right   x wrong   ? not judged   . no answer", "", line("", numbers, "right")]
    for label, student in zip(labels, students, strict=True):
        marks = [_MARKS[student.verdicts.get(name)] for name in exercises]
        remark = "  ? a file was not judged" if student.unjudged_files else ""
        lines.append(line(label, marks, f"{student.solved:>5}{remark}"))
    return "\n".join(lines)


def write_csv(students: Sequence[Student], exercises: Sequence[str], file: Path) -> None:
    # Excel takes a file for UTF-8 only if it starts with the byte order mark.
    with file.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as stream:
        writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["name", "from", *exercises, "right", "files not judged"])
        for student in students:
            who = map(_kept_as_text, (student.name, student.place))
            words = (_WORDS[student.verdicts.get(name)] for name in exercises)
            writer.writerow([*who, *words, student.solved, student.unjudged_files])


def _kept_as_text(text: str) -> str:
    """A spreadsheet would run =1+1 as a formula, and turn 007 into 7."""
    return text if text[:1].isalpha() else f"'{text}"
