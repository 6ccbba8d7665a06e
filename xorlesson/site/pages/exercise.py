"""Write an exercise out as Markdown."""

from xorlesson.exercises import Exercise
from xorlesson.exercises.tapping import has_taps


def exercise_markdown(exercise: Exercise) -> str:
    count = len(exercise.hints)
    blocks = [
        f'<section class="exercise" data-exercise="{exercise.name}" markdown="1">',
        exercise.task,
        _answer(exercise),
        *(
            _folded("hint", f"Hint {number} of {count}", hint)
            for number, hint in enumerate(exercise.hints, start=1)
        ),
        _solution(exercise) if exercise.show_solution else "",
        "</section>",
    ]
    return "\n\n".join(blocks)


def _answer(exercise: Exercise) -> str:
    starter = _example(f"exercise-{exercise.name}", exercise.starter)
    if not has_taps(exercise.name):
        return starter
    # `with_taps` fills in the marker.
    return f"<!--taps {exercise.name}-->\n\n{_folded('in-code', 'Answer in code', starter)}"


def _solution(exercise: Exercise) -> str:
    code = _example(f"solution-{exercise.name}", exercise.solution)
    return _folded("solution", "Solution", code, _output(exercise), exercise.explanation)


def _example(name: str, code: str) -> str:
    return f'```python id="{name}" standalone\n{code.rstrip()}\n```'


def _output(exercise: Exercise) -> str:
    if exercise.prints_timings:
        return "```output measured\n```"
    return f"```output\n{exercise.output}\n```" if exercise.output else ""


def _folded(kind: str, title: str, *blocks: str) -> str:
    opening = f'<details class="{kind}" markdown="1">'
    return "\n\n".join([f"{opening}\n<summary>{title}</summary>", *blocks, "</details>"])
