"""Write the runtime's files: compressed, since a host may not be, and named after their content."""

import gzip
import io
import lzma
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from xorlesson.site.cache import digest


def tar(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def zipped(files: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def save_xz(folder: Path, name: str, content: bytes) -> None:
    """A quarter smaller than gzip, but only the worker can unpack it."""
    _save(folder, name, lzma.compress(content, check=lzma.CHECK_CRC32))


def save_gzip(folder: Path, name: str, content: bytes) -> None:
    _save(folder, name, gzip.compress(content, mtime=0))


def _save(folder: Path, name: str, content: bytes) -> None:
    # Some hosts declare a .gz as an encoding, and the browser would then unzip it too early.
    (folder / f"{name}-{digest(content)}.bin").write_bytes(content)
