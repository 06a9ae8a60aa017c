"""Fetching and unpacking a model's archive."""

import hashlib
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

from crosssum.errors import InputError, Message
from crosssum.progress import Progress

MOST_BYTES = 4 * 10**9  # packed or unpacked: several times any OPUS-MT model


def download(url: str, sha256: str, target: Path, progress: Progress) -> None:
    import requests

    digest = hashlib.sha256()
    try:
        with requests.get(url, stream=True, timeout=30) as reply, target.open("wb") as file:
            reply.raise_for_status()
            total = int(reply.headers.get("Content-Length", 0))
            for chunk in reply.iter_content(2**20):
                file.write(chunk)
                digest.update(chunk)
                _check_size(file.tell())
                progress(Message("Downloading the model"), file.tell(), max(total, file.tell()))
    except requests.RequestException:
        raise InputError(
            "The download from {host} failed or was cut off, and nothing was installed. Try "
            "again, or fetch the archive another way and run: crosssum download-model FILE",
            host=urlsplit(url).hostname,
        ) from None
    if digest.hexdigest() != sha256.strip().lower():
        raise InputError(
            "The download does not have the expected checksum, and nothing was installed. Try "
            "again, or run this on an archive that you trust: crosssum download-model FILE"
        )


def unpack(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as packed:
        _check_size(sum(member.file_size for member in packed.infolist()))
        check_inside(packed.namelist())
        packed.extractall(folder)


def check_inside(names: list[str]) -> None:
    for name in names:
        if Path(name).anchor or ".." in Path(name).parts:
            raise InputError("The model names a file outside its own folder: {name}", name=name)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError("The model is larger than {limit} GB.", limit=MOST_BYTES // 10**9)
