"""The examples outside the pages, and proof that no example on a page goes unrun."""

import doctest
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from markdown import markdown
from mkdocs.utils import markdown_extensions, yaml_load
from sybil import Sybil

import xorlesson
from xorlesson.site.pages.parser import read_page
from xorlesson.site.pages.parts import Example
from xorlesson.site.pages.rendering import to_markdown
from xorlesson.site.proof.page import public_names
from xorlesson.site.proof.sybil_parser import parse_page

DOCS = Path(__file__).parent
PAGES = sorted(page for page in DOCS.rglob("*") if page.suffix in markdown_extensions)


def parts_of(page):
    return read_page(page.read_text(encoding="utf-8-sig"))


def render(text):
    with (DOCS.parent / "mkdocs.yml").open("rb") as file:
        listed = yaml_load(file)["markdown_extensions"]
    settings = dict(next(iter(e.items())) if isinstance(e, dict) else (e, {}) for e in listed)
    return markdown(text, extensions=list(settings), extension_configs=settings)


def looks_like_python(block):
    """Judged from the HTML alone, so that it cannot share a blind spot with the parser."""
    classes = " ".join(block.parent.get("class", []))
    return re.search(r"language-i?py", classes) or re.search(r"^ *>>> ", block.text, re.M)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_blocks_rendered_are_the_blocks_run(page):
    html = BeautifulSoup(render(to_markdown(parts_of(page))), "html.parser")
    listings = [p.code.strip() for p in parts_of(page) if isinstance(p, Example) and p.is_listing]
    blocks = [pre.text.strip() for pre in html.select("pre") if looks_like_python(pre)]
    rendered = [block for block in blocks if block not in listings]
    tests = Sybil([parse_page], encoding="utf-8-sig").parse(page).examples()
    run = [p.code.strip() for test in tests for p in test.parsed if isinstance(p, Example)]
    assert rendered == run, f"{page}: put each example in a fence, so that it is run"


def test_the_readme():
    examples = list(Sybil([parse_page]).parse(DOCS.parent / "README.md").examples())
    assert examples
    for example in examples:
        example.evaluate()


def docstrings_with_examples():
    for module in pkgutil.walk_packages(xorlesson.__path__, "xorlesson."):
        if module.name != "xorlesson.__main__":
            found = doctest.DocTestFinder().find(import_module(module.name), globs=public_names())
            yield from (test for test in found if test.examples)


@pytest.mark.parametrize("test", list(docstrings_with_examples()), ids=lambda test: test.name)
def test_docstring(test):
    failures = []
    doctest.DocTestRunner(verbose=False).run(test, out=failures.append)
    assert not failures, "".join(failures)
