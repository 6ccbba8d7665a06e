"""Run the listings marked `benchmark`, which need the peers, and compare what they print."""

from tests.project_copy import PROJECT
from xorlesson.site.pages.parser import read_page
from xorlesson.site.pages.parts import Example
from xorlesson.site.proof.page import output_faults

COLUMNS = ("page", "listing", "result")


def rows():
    for page in sorted((PROJECT / "docs").rglob("*.md")):
        for part in read_page(page.read_text(encoding="utf-8-sig")):
            if isinstance(part, Example) and part.is_listing:
                faults = "\n".join(output_faults(part, {}))
                assert not faults, f"{page}, line {part.line}:\n{faults}"
                yield page.stem, f"`{part.id}`", "prints what the page shows"
