import pytest
from sybil import Sybil

from tests.project_copy import Copy
from xorlesson.site.proof.sybil_parser import parse_page


@pytest.fixture
def project(tmp_path):
    return Copy(tmp_path)


@pytest.fixture
def prove(tmp_path):
    """Test this text as `pytest docs` would a page, up to its first failure."""

    def prove(text, address="lessons/page.md"):
        page = tmp_path / "docs" / address
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_bytes(text.encode())
        for example in Sybil([parse_page]).parse(page).examples():
            example.evaluate()

    return prove
