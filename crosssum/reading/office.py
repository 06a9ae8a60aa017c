"""The text of a Word file."""

from io import BytesIO

from crosssum.reading.files import File, parsing

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {f"{_WORD}p": "\n\n", f"{_WORD}br": "\n", f"{_WORD}tab": " ", f"{_WORD}noBreakHyphen": "-"}


def word_text(file: File) -> str:
    """The paragraphs, also of tables, as they read with tracked changes accepted."""
    import docx

    with parsing(file.name):
        body = docx.Document(BytesIO(file.data)).element.body
        for aside in list(body.iter(f"{_WORD}txbxContent", f"{_WORD}moveFrom")):
            aside.clear()
        nodes = body.iter(f"{_WORD}t", *_MARKS)
        return "".join(_MARKS.get(node.tag) or node.text or "" for node in nodes).strip()
