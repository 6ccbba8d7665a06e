"""Turn the downloaded Pyodide and numpy into the files that the site serves."""

import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from xorlesson.site.cache import cached_folder, digest
from xorlesson.site.runtime import archives, tools

_RECIPE = ("package.json", "archives.py", "precompile.py", "pyodide_parts.py", "node/pyodide.js")


def build() -> Path:
    """The cached folder of the files, with the names inside the part `rest` in `rest.json`."""
    key = digest(tools.NUMPY_VERSION, *(tools.HERE / name for name in _RECIPE))
    return cached_folder("runtime", key, _fill)


def _fill(folder: Path) -> None:
    wasm = tools.node_modules() / "pyodide" / "pyodide.asm.wasm"
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch).resolve()
        tools.run_in_pyodide("precompile.py", tools.numpy_wheel(), made)
        parts = {part.name: _files_in(part) for part in made.iterdir()}
    (folder / "rest.json").write_text(json.dumps(list(parts["rest"])), "utf-8")
    contents = {
        "wasm": wasm.read_bytes(),
        # Pyodide takes its standard library as a zip. Deflating it would spoil xz.
        "library": archives.zipped(parts.pop("library")),
        **{name: archives.tar(files) for name, files in parts.items()},
    }
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: archives.save_xz(folder, name, contents[name]), contents))


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path.read_bytes() for name, path in sorted(paths.items()) if path.is_file()}
