"""Build what Run downloads: Python, numpy, the editor and this package."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xorlesson.site.runtime import licences, package_parts, pyodide_parts, scripts

ADDRESS = "assets/runtime"
BROWSER_CHECK = Path(__file__).with_name("browser_check.js").read_text("utf-8")


@dataclass(frozen=True)
class Runtime:
    """The files by their address in the site, what a page needs to load them, and their notices."""

    files: dict[str, Path]
    config: dict[str, Any]
    licences: dict[str, str]


def build_runtime() -> Runtime:
    """Cached where it can be. It needs npm, and raises a ToolError if a download fails."""
    python = pyodide_parts.build()
    package = package_parts.build(rest=json.loads((python / "rest.json").read_bytes()))
    bundles = [scripts.build(name) for name in scripts.NAMES]
    paths = sorted(path for folder in (python, package, *bundles) for path in folder.glob("*.bin"))
    bundled = {name for each in bundles for name in (each / "packages.txt").read_text().split()}
    return Runtime(
        files={f"{ADDRESS}/{path.name}": path for path in paths},
        config={
            path.name.partition("-")[0]: {
                "address": f"{ADDRESS}/{path.name}",
                "bytes": path.stat().st_size,
            }
            for path in paths
        },
        licences=licences.collect(bundled),
    )
