"""Only one folder knows MkDocs. import-linter sees imports, and this sees the rest."""

import re

from xorlesson.site.cache import PACKAGE

MARKS = re.compile(r"(?<!xorlesson\.site\.)mkdocs|material|\bmd-|\bjp-|data-search", re.IGNORECASE)


def test_no_other_source_file_names_mkdocs_or_uses_its_markup():
    sources = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".css")]
    marked = {path.parent for path in sources if MARKS.search(path.read_text("utf-8"))}
    assert marked == {PACKAGE / "site" / "mkdocs"}
