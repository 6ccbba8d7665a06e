"""The notebook as an .ipynb that runs anywhere, because it carries its own copy of the package."""

import base64
import zipfile
from pathlib import Path

import jupytext

from xorlesson.site.cache import digest
from xorlesson.site.runtime.archives import zipped
from xorlesson.site.shipping import shipped_files

_SET_UP = """\
# Run this cell first. It installs any of four libraries that are missing, then unpacks the copy of
# xorlesson that is kept in its last lines. Do not `pip install xorlesson`: that name is not ours.
import base64, importlib.util, pathlib, sys, tempfile

wanted = ["numpy", "matplotlib", "threadpoolctl", "tqdm"]
missing = " ".join(name for name in wanted if not importlib.util.find_spec(name))
if missing:
    %pip install --quiet {{missing}}
    importlib.invalidate_caches()

package = pathlib.Path(tempfile.mkdtemp(), "xorlesson.zip")
sys.path.insert(0, str(package))
_ = package.write_bytes(base64.b64decode("{package}"))"""


def downloadable(source: Path) -> str:
    notebook = jupytext.read(source)
    set_up = jupytext.reads("pass", fmt="py").cells[0]
    package = zipped(shipped_files(), zipfile.ZIP_DEFLATED)
    set_up.source = _SET_UP.format(package=base64.b64encode(package).decode())
    notebook.cells.insert(0, set_up)
    notebook.metadata.pop("jupytext")  # or Jupyter would look for the text file that it came from
    for number, cell in enumerate(notebook.cells):
        cell.id = digest(str(number), cell.source)
    return str(jupytext.writes(notebook, fmt="ipynb"))
