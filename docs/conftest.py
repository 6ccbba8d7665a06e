"""Have pytest run every example and check every claim on every page."""

from mkdocs.utils import markdown_extensions
from sybil import Sybil

from xorlesson.site.proof.sybil_parser import parse_page

PAGES = [f"*{extension}" for extension in markdown_extensions]
pytest_collect_file = Sybil([parse_page], patterns=PAGES, encoding="utf-8-sig").pytest()
