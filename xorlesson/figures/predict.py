"""Predict: should this number go up, go down, or does it make no difference?"""

from xorlesson.figures.drawing.checked_words import checked
from xorlesson.figures.drawing.figure import Figure, Frame, button, panel
from xorlesson.figures.drawing.named_values import (
    ROW,
    ROW_NAME,
    described,
    forward_frame,
    lit_paths,
    nudged,
    slopes,
    stops,
)
from xorlesson.figures.drawing.network_diagram import Diagram
from xorlesson.figures.drawing.numbers import shown
from xorlesson.maths.examples import starting_network
from xorlesson.maths.paths import PARAMETERS

_CHOICES = {"up": "Up", "down": "Down", "none": "No effect"}
_MARKS = {"up": "↑", "down": "↓", "none": "="}
_TRIAL = 0.1


def figure() -> Figure:
    still = forward_frame(starting_network())
    choices = "".join(button(choice, label) for choice, label in _CHOICES.items())
    controls = f"""<div class="stack needs-js">
        <p class="question" data-key="question" tabindex="-1"/>
        <div class="controls">{choices}{button("next", "Next", primary=True)}</div>
        <p class="status" role="status" data-key="status"/>
    </div>"""
    return Figure(
        panel(Diagram().svg(described(still)), controls),
        f"The network on {ROW_NAME}. Square boxes are the numbers that we may change. "
        "Round ones are the inputs, and what is worked out from them.",
        still | _asking(next(iter(PARAMETERS))),
        title="Predict",
        data={"still": still, "questions": [_question(name) for name in PARAMETERS]},
    )


def _asking(name: str) -> Frame:
    place = f"{list(PARAMETERS).index(name) + 1} of {len(PARAMETERS)}"
    return {"question": f"{place}. To raise the output, which way should {name} move?", "lit": name}


def _question(name: str) -> dict[str, object]:
    net = starting_network()
    slope, reason = slopes(net)[name], _reason(name)
    answer = "none" if slope == 0 else "down" if slope > 0 else "up"
    return {
        "asking": _asking(name),
        "answered": lit_paths([name]) | {name: f"{forward_frame(net)[name]}{_MARKS[answer]}"},
        "replies": {
            choice: f"{'Right.' if choice == answer else 'Not so.'} {_trial(name, choice)} {reason}"
            for choice in _CHOICES
        },
    }


def _trial(name: str, choice: str) -> str:
    """What really happens when the reader's choice is tried."""
    before = shown(stops(starting_network())["output"])
    after = shown(stops(nudged(name, -_TRIAL if choice == "down" else _TRIAL))["output"])
    result = f"stays at {before}" if after == before else f"goes from {before} to {after}"
    return f"{'Lower' if choice == 'down' else 'Raise'} it by {_TRIAL} and the output {result}."


def _reason(name: str) -> str:
    group, index = PARAMETERS[name]
    net = starting_network()
    before, after = stops(net), stops(nudged(name, _TRIAL))
    change = {stop: after[stop] - before[stop] for stop in before}
    if group == "b2":
        rises = checked("rises", change["output"])
        return f"It is added straight into z2[0], and the output {rises} with z2[0]."
    if group == "W2":
        source = f"a1[{index[1]}]"
        positive = checked("positive", before[source], change["output"])
        return f"It multiplies {source}, which is {positive}, so z2[0] and the output follow it."
    if group == "W1" and not (x := ROW.x[0, index[1]]):
        return f"It multiplies x[{index[1]}], which is {x:g} on this row."
    unit, effect = index[0], change["output"]
    z1 = f"z1[{unit}]"
    sign, moves, way = (
        ("positive", "raises", "up") if effect > 0 else ("negative", "lowers", "down")
    )
    return (
        f"A {checked('higher', _TRIAL)} {name} {checked('raises', change[z1])} "
        f"{z1}, and so a1[{unit}]. {'But ' if effect < 0 else ''}W2[0][{unit}] is "
        f"{checked(sign, net.W2[0, unit])}, so that {checked(moves, effect)} the output. "
        f"It must go {checked(way, effect)}."
    )
