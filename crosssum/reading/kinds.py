"""Which format a file is in, by its name and by how it starts. Some are refused."""

import re

from crosssum.errors import InputError
from crosssum.reading.archives import locked
from crosssum.reading.files import File, check_file
from crosssum.reading.names import extension

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapping of a new file that has a password
_OTHER_ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz"}
# Each format's extensions, and how its text starts whatever it is called.
_REFUSED = {
    "RTF": (".rtf", r"\{\\rtf"),
    "Word 97-2003": (".doc .dot", ""),
    "Excel 97-2003": (".xls", ""),
    "PowerPoint": (".ppt .pptx", ""),
    "OpenDocument (ODT, ODS)": (".odt .ods .odp .fodt", ""),
    "iWork": (".pages .numbers", ""),
    "WPS": (".wps .et", ""),
    "EPUB": (".epub", ""),
    "Kindle": (".mobi .azw3", ""),
    "SRT subtitles": (".srt", r"\d+\s+[\d:,.]+ --> \d"),  # 1, then 00:00:01,000 --> 00:00:04,000
    "WebVTT subtitles": (".vtt", "WEBVTT"),
    "subtitles": (".ass .ssa .sbv .sub .lrc .ttml", r"\[Script Info\]"),
    "XLIFF": (".xlf .xliff .sdlxliff .mqxliff", r"(?:<[?!][^<>]*>\s*)*<xliff\b"),
    "gettext PO": (".po .pot", r'(?:#.*\n+)*msgid "'),
    "e-mail": (  # a block of headers that has From: and Subject:
        ".eml .emlx .msg .mbox",
        r"(?:From .*\n)?(?=(?:.+\n)*From: )(?=(?:.+\n)*Subject: )[\w-]+: ",
    ),
    "LaTeX": (".tex", r"(?:%.*\n+)*\\documentclass"),
    "BibTeX or RIS": (".bib .ris", r"@\w+\{|TY  - "),
    "YAML or TOML": (".yaml .yml .toml", ""),
    "source code": (".py .js .css .ipynb .sql", ""),
}
_BLOCKS = "(?:html|head|body|main|article|section|div|p|h[1-6]|table|ul|meta)"
_STARTS = {
    ".tmx": r"(?:<[?!][^<>]*>\s*)*<tmx\b",
    ".json": r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^\n]*"\s*,\s*"',
    ".html": rf"(?:<[?!][^<>]*>\s*)*<(?:!doctype )?(?i:{_BLOCKS})[\s>]",
    ".xml": r"<\?xml|<(?![bi]>)[\w:-]+(?: [^<>]*)?>\s*<\w",  # <feed><entry>
}
_SYNONYMS = {".htm": ".html", ".xhtml": ".html", ".jsonl": ".json", ".ndjson": ".json"}


def check_format(file: File) -> None:
    check_file(file)
    kind = extension(file.name)
    for label, (extensions, _) in _REFUSED.items():
        if kind in extensions.split():
            raise refusal(file.name, label)
    if kind in _OTHER_ARCHIVES:
        raise InputError("{name} is not a .zip archive. Unpack it first.", name=file.name)
    if file.data.startswith(_OLD_OFFICE):
        if "WordDocument".encode("utf-16-le") in file.data:
            raise refusal(file.name, "Word 97-2003")
        if kind in (".docx", ".xlsx"):
            raise InputError(locked(file.name))
        raise refusal(file.name, "Office 97-2003")


def kind_of_text(text: str, name: str) -> str:
    """The extension that the text should have."""
    kind, start = extension(name), text[:4000].lstrip()
    for label, (_, sign) in _REFUSED.items():
        if sign and re.match(sign, start) and kind not in (".md", ".markdown"):
            raise refusal(name, label)
    if kind in (".md", ".markdown", ".csv", ".tsv", *_SYNONYMS, ".html", ".json"):
        return _SYNONYMS.get(kind, kind)
    return next((found for found, sign in _STARTS.items() if re.match(sign, start)), kind)


def refusal(name: str, label: str) -> InputError:
    return InputError(
        "{name} is in a format that cannot be read: {format}. "
        "Save it as .docx, .xlsx or plain text.",
        name=name,
        format=label,
    )
