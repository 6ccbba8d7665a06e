"""This package's own parts, apart from the rest so that an edit costs a reader little."""

import json
from pathlib import Path

from xorlesson.site.cache import cached_folder, digest
from xorlesson.site.runtime import archives, tools
from xorlesson.site.shipping import shipped_files

DIGITS = "xorlesson/digits_data/"


def build(rest: list[str]) -> Path:
    """The cached folder of the parts `package` and `digits`, given the files in the part `rest`."""
    files = shipped_files()
    digits = {name: files.pop(name) for name in list(files) if name.startswith(DIGITS)}
    late = {"rest": rest, "digits": list(digits)}
    files["late_imports.py"] = (tools.HERE / "late_imports.py").read_bytes()
    files["late_imports.json"] = json.dumps(late).encode()
    contents = {"package": archives.tar(files), "digits": archives.tar(digits)}

    def fill(folder: Path) -> None:
        for name, content in contents.items():
            archives.save_xz(folder, name, content)

    return cached_folder("package", digest(tools.HERE / "archives.py", *contents.values()), fill)
