"""The article of a saved web page: a browser's parser finds the blocks, and trafilatura chooses."""

import re
import warnings
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crosssum.errors import InputError, Message
from crosssum.language.lines import ENDS_SENTENCE
from crosssum.language.marks import as_heading, superscript
from crosssum.reading.files import parsing
from crosssum.reading.limits import check_length
from crosssum.reading.omissions import omission_notes

MOST_TAGS = 100_000

_UNSEEN = (
    "script, style, svg, noscript, iframe, button, select, textarea, rt, nav, footer, aside, "
    "figcaption, [hidden], [style*='display:none'], [style*='display: none']"
)
_INLINE = "-text a abbr b bdi big cite code del em font i img ins mark nobr q ruby s small span strong sub sup time u wbr"
_DATE = re.compile(
    r"\d{4}[-/.年]\d\d?[-/.月]\d\d?|(?:\d\d? )?[A-Z][a-z]{2,8}\.?,? (?:\d\d?\w*,? )?\d{4}"
)  # 2031-5-9, May 9, 2031


@dataclass(eq=False)
class Block:
    """Text that a browser sets on lines of its own."""

    node: LexborNode
    place: str  # the tags above it, and its parent's class
    text: str = ""
    linked: int = 0  # characters

    @property
    def is_heading(self) -> bool:
        return self.node.tag in ("h1", "h2", "h3", "h4", "h5", "h6")

    @property
    def is_link(self) -> bool:
        return self.linked > 0.8 * len(self.text)

    @property
    def is_prose(self) -> bool:
        return not (self.is_link or self.is_heading) and bool(
            ENDS_SENTENCE.search(self.text[-9:]) or "。" in self.text or len(self.text) > 150
        )


def read_page(source: str, name: str, notes: list[Message]) -> tuple[str, str | None]:
    """The headline, date line and article, and the day of publication."""
    with warnings.catch_warnings(action="ignore"):  # about proxies, though nothing is fetched
        import trafilatura

    if source.count("<") > MOST_TAGS:
        raise InputError(
            "{name} has more than the limit of {most} tags.", name=name, most=f"{MOST_TAGS:,}"
        )
    with parsing(name):
        page = LexborHTMLParser(source)
        # Only these are shown to the library, or it would guess a date from the story.
        dated = [node.html or "" for node in page.css("meta, time, script[type$='ld+json']")]
        for node in reversed(page.css(f"body :is({_UNSEEN})")):
            node.decompose()
        check_length(page.body.text(separator=" ") if page.body else "")
        blocks = [block for block in _blocks(page.body or page.root) if block.text]
        body = _body(blocks, trafilatura.extract(page.html, include_comments=False) or "")
        size = sum(len(block.text.encode()) for block in body if block.is_prose)
        if size < 120 and size <= 0.6 * sum(len(block.text.encode()) for block in blocks):
            raise InputError("No article was found in the web page {name}.", name=name)
        head = _head(blocks, body[0])
        dated += [
            f"<time class='date'>{m[0]}</time>" for b in head[1:] if (m := _DATE.search(b.text))
        ]
        metadata = "".join(
            tag for tag in dated if "<script" in tag or "copyright" not in tag.lower()
        )
        date = trafilatura.extract_metadata(
            f"<html><body>{metadata}</body></html>", extensive=False
        ).date
    notes += omission_notes(name, size, sum(len(b.text.encode()) for b in blocks if b.is_prose))
    lines = [b.text if b.is_prose else as_heading(b.text) for b in head + body]
    if not head and (title := page.css_first("title")):
        lines.insert(0, as_heading(re.split(r"\||_| [-–—] ", title.text())[0].strip()))
    return "\n\n".join(filter(None, lines)), date


def _blocks(root: LexborNode) -> list[Block]:
    blocks = [Block(root, "")]
    # A stack, since unclosed tags can nest deeper than Python may recurse.
    stack: list[tuple[LexborNode | None, Block, bool]] = [(root, blocks[0], False)]
    while stack:
        node, owner, in_link = stack.pop()
        if node is None:  # a block has ended, and its parent goes on
            blocks.append(Block(owner.node, owner.place))
        elif node.is_text_node or node.tag == "sup":
            text = node.text() if node.is_text_node else superscript(blocks[-1].text, node.text())
            blocks[-1].text += text
            blocks[-1].linked += len(text.strip()) if in_link else 0
        elif node.tag == "br":
            blocks[-1].text += "\u2028"  # a line break, unlike those of the source
        elif node.is_element_node:
            if node.tag not in _INLINE.split():
                stack.append((None, owner, False))
                owner = Block(
                    node,
                    f"{owner.place.partition('.')[0]} {node.tag}.{owner.node.attributes.get('class')}",
                )
                blocks.append(owner)
            in_link = in_link or (node.attributes.get("href") or "#")[0] != "#"
            stack += [(child, owner, in_link) for child in node.iter(include_text=True)][::-1]
    for block in blocks:
        block.text = re.sub(
            r" ?\u2028[ \u2028]*", "\n", re.sub(r"[^\S\u2028]+", " ", block.text)
        ).strip()
    return blocks


def _body(blocks: list[Block], extracted: str) -> list[Block]:
    """The library may stop at an advert, so paragraphs placed like its choices are taken too."""
    chosen = "".join(extracted.split())
    teasers = _teaser_places(blocks)
    blocks = [block for block in blocks if not block.is_link and block.place not in teasers]
    voted = {block for block in blocks if "".join(block.text.split())[:60] in chosen}
    places = {block.place for block in voted if block.is_prose}
    body = [block for block in blocks if block in voted or block.place in places]
    prose = [number for number, block in enumerate(body) if block.is_prose]
    return body[prose[0] : prose[-1] + 1] if prose else []


def _teaser_places(blocks: list[Block]) -> set[str]:
    """Where there are several paragraphs, each in a box of its own after a linked title."""
    found: dict[str, list[bool]] = {}
    link = None
    for block in blocks:
        if block.is_link:
            link = block
        elif block.is_prose:
            box = block.node.parent
            found.setdefault(block.place, []).append(
                bool(link and box and box.text().split()[:1] == link.text.split()[:1])
            )
            link = None
    return {place for place, teasing in found.items() if len(teasing) > 1 and all(teasing)}


def _head(blocks: list[Block], lead: Block) -> list[Block]:
    """The highest heading above the lead, the nearest of equals, and the date lines by it."""
    above = blocks[: blocks.index(lead)][-30:]
    headings = [b for b in reversed(above) if b.is_heading and not b.is_link]
    if not headings:
        return []
    headline = min(headings, key=lambda block: block.node.tag or "")
    near = above[max(above.index(headline) - 2, 0) :]
    return [
        headline,
        *(b for b in near if b is not headline and len(b.text) < 100 and _DATE.search(b.text)),
    ]
