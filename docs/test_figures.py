"""Every figure draws, and what its words state is worked out from what it draws."""

from pathlib import Path

import pytest

from xorlesson import figures
from xorlesson.figures.drawing import checked_words
from xorlesson.site.cache import PACKAGE
from xorlesson.site.figures import draw
from xorlesson.site.proof.captions import typed_results

MODULES = sorted({*(PACKAGE / "figures").rglob("*.py")} - {Path(checked_words.__file__)})


@pytest.mark.parametrize("name", figures.names())
def test_it_draws(name):
    assert "<figcaption>" in draw(name)


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.name)
def test_no_number_or_direction_is_typed_into_its_words(module):
    typed = [
        f"{module}, line {line}: work out {text} from what is drawn. In an f-string, write a "
        "number as {value}, and a direction as {checked('rises', change)}."
        for line, text in typed_results(module.read_text(encoding="utf-8-sig"))
    ]
    assert not typed, "\n".join(typed)
