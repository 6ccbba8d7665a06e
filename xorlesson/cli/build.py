"""`xorlesson build`: write the site into a folder."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from xorlesson.cli.refusal import Refusal
from xorlesson.site.mkdocs import builder

MANIFEST = ".xorlesson-build"  # lists what a build wrote, so that only that is ever replaced
BUILD_FAILED = 1
# What macOS, Windows and KDE leave in a folder that has only been looked at or copied.
_LITTER = re.compile(
    r"\.DS_Store|\._.*|\.localized|Icon\r|(eh)?thumbs\.db|desktop\.ini|\.directory", re.IGNORECASE
)


def build(folder: Path) -> int:
    require_site_extra()
    _require_only_a_build(folder)
    # Built aside, so that a failure leaves the earlier build as it was.
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, "site")
        if not builder.build(draft, strict=True):
            return BUILD_FAILED
        (draft / MANIFEST).write_text("\n".join(sorted(_contents(draft))), encoding="utf-8")
        _require_only_a_build(folder)  # again: something may have been saved there meanwhile
        for old in folder.glob("*"):
            shutil.rmtree(old) if old.is_dir() else old.unlink(missing_ok=True)
        shutil.copytree(draft, folder, dirs_exist_ok=True)
    print(f"The site is in {folder}.")
    return 0


def _contents(folder: Path) -> Iterator[str]:
    paths = (path for path in folder.rglob("*") if not _LITTER.fullmatch(path.name))
    return (path.relative_to(folder).as_posix() for path in paths)


def _require_only_a_build(folder: Path) -> None:
    if folder.is_file():
        raise Refusal(f"{folder} is a file; expected a folder.")
    manifest = folder / MANIFEST
    ours = {MANIFEST, *manifest.read_text("utf-8").splitlines()} if manifest.exists() else set()
    for name in _contents(folder):
        if name not in ours:
            raise Refusal(
                f"{folder / name} is not from an earlier `xorlesson build`, "
                "so nothing was written. Choose a new or empty folder."
            )


def require_site_extra() -> None:
    if not builder.is_installed():
        raise Refusal(
            "this needs the site's tools. Install the package again from the same place, "
            'with the extra "site". In a clone, that is: pip install ".[site]"'
        )
