"""Installing the neural model: fetch, convert, try, and only then switch over.

A folder in `models` that has a model.bin is installed. Moving it there is the one step that
changes anything, so a run that stops anywhere else leaves the earlier model, or none.
"""

import os
import shutil
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

from crosssum.cache import cache_folder
from crosssum.errors import InputError, Message, Progress, silent
from crosssum.translation.neural import Model, checksum
from crosssum.translation.protocol import is_usable

MODEL_URL = "https://object.pouta.csc.fi/Tatoeba-MT-models/eng-zho/opus+bt-2021-04-19.zip"
MODEL_SHA256 = "5fbee517df7f3a12e84f8081dfacf37decfebeb17d7e54229211ead6c11ab4c9"
TRIAL_SENTENCE = "The river rose after three days of rain."

MOST_BYTES = 4 * 10**9  # packed or unpacked: several times any OPUS-MT model


def installed_folder() -> Path | None:
    with suppress(OSError, ValueError):  # there is none, or it is being replaced
        return max(_models().glob("*/model.bin"), key=os.path.getmtime).parent
    return None


def install_model(source: str | None = None, progress: Progress = silent) -> None:
    """Install the publisher's model, or the folder or .zip at `source` in the same layout."""
    from filelock import FileLock, Timeout

    try:
        _models().mkdir(parents=True, exist_ok=True)
        with FileLock(_models() / "lock", timeout=0):
            in_use = installed_folder()
            try:
                in_use = _install(source, progress)
            finally:  # the earlier model goes, and the working files of this run or a killed one
                for folder in set(_models().glob("*/")) - {in_use}:
                    shutil.rmtree(folder, ignore_errors=True)
    except Timeout:
        raise InputError("The model is already being installed. Wait for that to end.") from None
    except OSError as error:
        raise InputError("The model could not be saved: {cause}", cause=str(error)) from error


def _models() -> Path:
    return cache_folder() / "models"


def _install(source: str | None, progress: Progress) -> Path:
    work = _models() / uuid4().hex
    work.mkdir()
    original, converted = Path(source or work / "model.zip").expanduser(), work / "converted"
    if source is None:
        _download(original, progress)
    elif not original.exists():
        raise InputError("There is no file or folder called {name}.", name=source)
    progress(Message("Converting the model"), 0, 1)
    try:
        _convert(original, converted)
        (trial,) = Model(converted).translate([TRIAL_SENTENCE])
    except InputError:
        raise
    except Exception as error:  # the converter meets a damaged file with any kind of error
        raise InputError(
            "{name} could not be converted ({cause}), and nothing was installed. It should be an "
            "OPUS-MT .zip or folder with decoder.yml, the weights, a vocabulary and source.spm.",
            name=original.name,
            cause=str(error),
        ) from error
    if not is_usable(TRIAL_SENTENCE, trial):
        raise InputError(
            "The model did not put a trial sentence into Chinese, and was not installed. "
            "Use an English-to-Chinese OPUS-MT model."
        )
    progress(Message("Converting the model"), 1, 1)
    return converted.rename(_models() / f"{checksum(converted)}.{work.name[:8]}")


def _convert(original: Path, converted: Path) -> None:
    import yaml
    from ctranslate2.converters import OpusMTConverter

    if original.is_file():
        with zipfile.ZipFile(original) as packed:
            _check_size(sum(member.file_size for member in packed.infolist()))
            original = converted.with_name("unpacked")
            packed.extractall(original)  # this keeps every member inside the folder
    # Someone who packs the folder again puts the files one level down.
    decoders = [*original.glob("decoder.yml"), *original.glob("*/decoder.yml")]
    folder = decoders[0].parent if decoders else original
    settings = yaml.safe_load((folder / "decoder.yml").read_bytes())
    for name in [*settings["models"], *settings["vocabs"]]:
        if Path(name).anchor or ".." in Path(name).parts:
            raise InputError("The model names a file outside its own folder: {name}", name=name)
    OpusMTConverter(str(folder)).convert(str(converted), quantization="int8")
    shutil.copyfile(folder / "source.spm", converted / "source.spm")


def _download(target: Path, progress: Progress) -> None:
    import pooch
    from requests import RequestException

    from crosssum.translation.chat import is_local

    url = os.environ.get("CROSSSUM_MODEL_URL") or MODEL_URL
    expected = os.environ.get("CROSSSUM_MODEL_SHA256") or MODEL_SHA256
    host = urlsplit(url).hostname
    downloader = pooch.HTTPDownloader(
        progressbar=_DownloadProgress(target.parent, progress),
        chunk_size=2**16,
        timeout=30,
        proxies={"no_proxy": host} if is_local(url) else None,
    )
    pooch.get_logger().setLevel("WARNING")  # or it prints the address, which may hold a password
    try:
        pooch.retrieve(url, expected.strip(), target.name, target.parent, downloader=downloader)
    except InputError:
        raise
    except RequestException:
        raise InputError(
            "The download from {host} failed or was cut off, and nothing was installed. Try "
            "again, or fetch the archive another way and run: crosssum download-model FILE",
            host=host,
        ) from None
    except ValueError:
        raise InputError(
            "The download does not have the expected checksum, and nothing was installed. Try "
            "again, or run this on an archive that you trust: crosssum download-model FILE"
        ) from None


@dataclass
class _DownloadProgress:
    """A progress bar as pooch expects one. An error raised in `update` ends the download."""

    folder: Path
    progress: Progress
    total: int = 0

    def update(self, _size: int) -> None:
        # pooch reports a whole chunk however little arrived, so the file itself is measured.
        done = sum(file.stat().st_size for file in self.folder.iterdir())
        _check_size(total := max(self.total, done))
        self.progress(Message("Downloading the model"), done, total)

    def reset(self) -> None:
        pass

    close = reset


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError("The model is larger than {limit} GB.", limit=MOST_BYTES // 10**9)
