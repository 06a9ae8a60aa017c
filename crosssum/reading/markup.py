"""The text of saved web pages, Markdown and Word files.

In a web page, a browser's parser finds the blocks, and trafilatura chooses among them.
"""

import email
import re
import warnings
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import accumulate
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from crosssum.cluster import Credit
from crosssum.news.chinese import QUOTES
from crosssum.news.english import DAY_OR_SOURCE
from crosssum.news.furniture import ENOUGH, wording_points
from crosssum.reading.bundles import Piece, divided, exported_articles
from crosssum.reading.files import File, Origin, note_omission, parsing, read_text, without_tags
from crosssum.reading.limits import check_length
from crosssum.text.dates import FULL_DATE, date_in, field_date, field_time, own_date, updates_in
from crosssum.text.lines import ENDS_SENTENCE, HEADING_MARK, as_heading, superscript

MOST_TAGS = 100_000
DEEPEST = 200  # boxes in one another. trafilatura's parser gives up at 256.

_UNSEEN = (
    "blockquote:is([class*=tweet], [class*=-embed], [class*=instagram], .text-post-media), "
    "script, style, svg, noscript, iframe, button, select, textarea, rt, nav, footer, aside, "
    "figcaption, [hidden], [style*='display:none'], [style*='display: none']"
)
_STAMPS = (
    "meta[property='article:published_time'], meta[property='article:modified_time'], "
    "meta[property='og:updated_time'], meta[itemprop='dateModified']:not(aside *)"
)
# The site's own boxes have today's date and other stories'. So may a box around the whole page.
_OF_THE_SITE = re.compile(r"masthead|banner|sidebar|widget|related|top-?bar|site-?head", re.I)
_MENTION = re.compile(  # Bridge to reopen on May 9, 2031
    rf"(?<!ished )(?<!ated )(?<!sted )\b(?:on|by|until|since|from|for|to) (?:{FULL_DATE.pattern})"
)
# What a page says that asks for consent, a subscription or proof of a human reader.
_GATE = re.compile(
    r"\b(?:consent|cookies?|privacy|personal(?: data|i[sz]ed)|legitimate interest|(?:our|\d+) partners"
    r"|on (?:a|your) device|subscri\w+|(?:log|sign) in|javascript|browser|ad.?block\w*|captcha|robot"
    r"|are (?:a )?human)\b|隐私|個人資[料訊]|个人信息|个性化|同意|订阅|登录|浏览器|验证",
    re.IGNORECASE,
)
_AS_NEWS = re.compile(f"{DAY_OR_SOURCE}|{QUOTES}|\\d日")
_BLOCK = re.compile(
    r"h[1-6r]|t[dhr]|[oud]l|d[dt]|li|p|pre|div|section|article|main|header|figure|form|table"
    r"|caption|blockquote|center|address|details|summary"
)

_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\n(?:[\w-]+:.*\n)(?>[\w-]+:.*\n|[ #-].*\n|\n){0,99}?---[ \t]*\n"
)
_FIELD = re.compile(r"""^(\w+): *(["']?)(.*?)\2 *$""", re.M)
_DATE_FIELDS = {"date", "published", "pubdate", "publishdate", "updated", "modified", "lastmod"}
_CODE_OR_TABLE = re.compile(r"(?:<pre><code|<table>\n<thead>).*?(?:</pre>|</table>|\Z)", re.S)
_UNDERLINED = re.compile(r"(?<=\n\n)([^\n]{1,100}(?<=\w))\n-{4,} *$", re.M)

_TITLE_STYLES = "w:style[.//w:outlineLvl[@w:val<9] or w:name/@w:val='Title']/@w:styleId"
_IS_ON = "[not(@w:val='0' or @w:val='false')]"  # a property may be named only to turn it off
# Hidden and deleted text, formats from before a change, pinyin, and a drawing's second copy.
_NOT_SHOWN = (
    f".//w:r[w:rPr/w:vanish{_IS_ON}] | .//w:tr[w:trPr/w:del] | .//w:del | .//w:moveFrom"
    " | .//w:rPrChange | .//w:pPrChange | .//w:rt | .//*[local-name()='Fallback']"
)


@dataclass(eq=False)
class Block:
    """Text that a browser sets on lines of its own."""

    tag: str
    boxes: tuple[int, ...]  # this element and the three above it
    place: tuple[int, str | None]  # a hash of all the tags above it, and its parent's class
    site_box: int = 0  # the masthead or sidebar that it stands in
    text: str = ""
    linked: int = 0  # characters
    stamps: tuple[str, ...] = ()  # the dates in its markup

    @property
    def is_link(self) -> bool:
        return self.linked > 0.8 * len(self.text)

    @property
    def is_heading(self) -> bool:
        return self.tag[1:].isdigit() and len(self.text) < 200

    @property
    def is_prose(self) -> bool:
        has_stop = len(self.text) > 80 and re.search(r'[a-z]{3}[.!?]["”]? ["“A-Z]', self.text)
        ends = ENDS_SENTENCE.search(self.text[-9:]) or "。" in self.text or len(self.text) > 150
        return bool(ends or has_stop) and not (self.is_link or self.is_heading)

    @property
    def is_dated(self) -> bool:
        has_date = self.stamps or (FULL_DATE.search(self.text) and not _MENTION.search(self.text))
        return len(self.text) < 120 and bool(date_in(self.text) or (has_date and not self.is_prose))


def page_in_archive(file: File) -> str:
    """The HTML of a page that a browser saved as a single .mhtml file."""
    with parsing(file.name):
        parts = email.message_from_bytes(file.data).walk()
        page: Any = next(part for part in parts if part.get_content_type() == "text/html")
        return read_text(File(file.name, page.get_payload(decode=True)))


def page_pieces(source: str, origin: Origin) -> list[Piece]:
    """The headline, date line and article, with the day of its last update or its publication."""
    if exported := exported_articles(without_tags(" ".join(source.split())), origin):
        return exported
    with warnings.catch_warnings(action="ignore"):  # about proxies, though nothing is fetched
        import trafilatura

    if source.count("<") > MOST_TAGS:
        raise origin.error("{name} has more than the limit of {most} tags.", most=f"{MOST_TAGS:,}")
    boxes = re.findall(r"(?i)<(/?)(?:div|section|article|blockquote|table|[uo]l|span)[\s>]", source)
    if max(accumulate(-1 if closes else 1 for closes in boxes), default=0) > DEEPEST:
        raise origin.error(
            "{name} has tags nested or left open more than {most} deep. Paste its text instead.",
            most=DEEPEST,
        )
    with parsing(origin.name):
        page: Any = LexborHTMLParser(source)
        # Only these are shown to the library, or it would guess a date from the story.
        dated = [tag.html for tag in page.css("meta") if "copyright" not in tag.html.lower()]
        dated += [tag.html for tag in page.css("script[type$='ld+json']")]
        stamps = [tag.attrs.get("content") or "" for tag in page.css(_STAMPS)]
        posted = [t.attrs["datetime"] or "" for t in page.css("article:has(h1) footer [datetime]")]
        sites = [t.attrs["content"] or "" for t in page.css("[property='og:site_name'][content]")]
        stamps += re.findall(r'"dateModified"\s*:\s*"([^"]+)"', "".join(dated))[:1]
        blurb = "".join(t.attrs["content"] or "" for t in page.css("[name$=description][content]"))
        for node in reversed(page.css(f"head > :not(title), body :is({_UNSEEN})")):
            node.decompose()
        check_length(page.root.text(separator=" "))
        blocks = _blocks(page.body or page.root)
        body = _body(blocks, trafilatura.extract(page.html, include_comments=False) or "")
        if not _is_article([block for block in body if block.is_prose], blocks):
            raise origin.error("No article was found in the web page {name}.")
        above = blocks[: blocks.index(body[0])][-30:]
        # A lead in a box of its own is known by the page's description, which repeats it.
        body[:0] = [block for block in above if block.is_prose and block.text[:60] in blurb][-1:]
        headline = _headline(
            [b for b in above if b is not body[0]], tab := page.head.text().strip()
        )
        title = headline.text if headline else re.split(r"[|_\n]| [-–—] ", tab)[0].strip()
        metadata = f"<html><body>{''.join(dated)}</body></html>"
        published = trafilatura.extract_metadata(metadata, extensive=False).date
    byline = _byline(blocks, headline, body)
    lines = [
        b.text for b in byline if b not in body and (FULL_DATE.search(b.text) or date_in(b.text))
    ]
    shown = byline[0].stamps if byline else posted
    date, time = _latest([published or "", *stamps, *shown, *updates_in(lines)])
    date = date or own_date(lines) or own_date(FULL_DATE.findall("\n".join(lines)))
    note_omission(origin, *(_size([b for b in bs if b.is_prose]) for bs in (body, blocks)))
    lines += [as_heading(block.text) if block.is_heading else block.text for block in body]
    text = "\n\n".join([as_heading(title), *lines]).strip()
    credit = Credit(headline.text if headline else "", *sites[:1])
    return credited([Piece("", [part], date=date, time=time) for part in divided(text)], credit)


def credited(pieces: list[Piece], credit: Credit) -> list[Piece]:
    """A file's title is a headline only if the file holds one article."""
    credit = Credit(*(" ".join(part.replace(HEADING_MARK, "").split())[:300] for part in credit))
    return [pieces[0]._replace(credit=credit)] if len(pieces) == 1 and any(credit) else pieces


def _latest(fields: list[str]) -> tuple[str | None, float | None]:
    """The date and the time of the last of them."""
    last = max(
        fields, key=lambda field: (field_date(field) or "", field_time(field) or 0), default=""
    )
    return field_date(last), field_time(last)


def front_matter(source: str) -> Piece:
    """The text below a block of YAML, with the date, headline and outlet that the block gives."""
    block = found[0] if (found := _FRONT_MATTER.match(source)) else ""
    unfolded = re.sub(
        r" [>|]-?((?:\n +.*)+)", lambda lines: " ".join(["", *lines[1].split()]), block
    )
    fields = {name.lower(): value for name, _, value in _FIELD.findall(unfolded)}
    date, time = _latest([fields[name] for name in fields.keys() & _DATE_FIELDS])
    outlets = (fields.get(name, "") for name in ("outlet", "publisher", "sitename", "source"))
    outlet = next((name for name in outlets if name and "://" not in name), "")
    credit = Credit(fields.get("title", ""), outlet)
    # With only other fields, and one that ends like a sentence, it is an article between dividers.
    is_prose = not (date or any(credit)) and any(map(ENDS_SENTENCE.search, fields.values()))
    return Piece("", [source if is_prose else source[len(block) :]], False, date, credit, time)


def _blocks(root: Any) -> list[Block]:
    blocks = [Block("", (0, 0), (0, None))]
    stack = [(root, blocks[0], False)]  # unclosed tags can nest deeper than Python may recurse
    while stack:
        node, owner, in_link = stack.pop()
        if node is None:  # a block has ended, and its parent goes on
            blocks.append(replace(owner, text="", linked=0, stamps=()))
        elif node.is_text_node:
            blocks[-1].text += (text := re.sub(r"\s+", " ", node.text()))
            blocks[-1].linked += len(text.strip()) * in_link
        elif node.tag == "br":
            blocks[-1].text += "\n"
        elif node.tag == "sup":
            blocks[-1].text += superscript(blocks[-1].text, node.text())
        elif node.is_element_node:
            if _BLOCK.fullmatch(node.tag):
                stack.append((None, owner, False))
                place = hash((owner.place[0], node.tag)), node.parent.attributes.get("class")
                box = node.mem_id if _is_of_the_site(node) else owner.site_box
                blocks.append(owner := Block(node.tag, (node.mem_id, *owner.boxes[:3]), place, box))
            if node.tag == "time" or "date" in (node.attributes.get("itemprop") or ""):
                stamp = node.attributes.get("datetime") or node.attributes.get("content")
                blocks[-1].stamps += (stamp,) if stamp else ()
            in_link = in_link or (node.attributes.get("href") or "#")[0] != "#"
            stack += [(child, owner, in_link) for child in node.iter(include_text=True)][::-1]
    for block in blocks:
        block.text = "\n".join(" ".join(line.split()) for line in block.text.strip().split("\n"))
    return [block for block in blocks if block.text]


def _is_of_the_site(node: Any) -> bool:
    names = " ".join(node.attributes.get(name) or "" for name in ("class", "id", "role"))
    return bool(_OF_THE_SITE.search(names)) or (node.tag, node.parent.tag) == ("header", "body")


def _body(blocks: list[Block], extracted: str) -> list[Block]:
    """The library may stop at an advert, so blocks placed like its choices are taken too."""
    chosen, teasers = "".join(extracted.split()), _teaser_places(blocks)
    blocks = [block for block in blocks if not block.is_link and block.place not in teasers]
    voted = {block for block in blocks if "".join(block.text.split())[:60] in chosen}
    places = {block.place for block in voted if block.is_prose}
    body = [block for block in blocks if block in voted or block.place in places]
    prose = [number for number, block in enumerate(body) if block.is_prose]
    return body[prose[0] : prose[-1] + 1] if prose else []


def _teaser_places(blocks: list[Block]) -> set[tuple[int, str | None]]:
    """Where there are several paragraphs, each in a box of its own after a linked title."""
    linked: set[int] = set()
    teasing: dict[tuple[int, str | None], list[bool]] = {}
    for block in blocks:
        if block.is_link:
            linked.update(block.boxes)
        elif block.is_prose:
            teasing.setdefault(block.place, []).append(block.boxes[1] in linked)
            linked.clear()
    return {place for place, found in teasing.items() if len(found) > 1 and all(found)}


def _is_article(prose: list[Block], blocks: list[Block]) -> bool:
    """Not a gate, a notice among menus, or a front page, whose sentences lie among links."""
    is_gate = sum(bool(_GATE.search(block.text)) for block in prose) > len(prose) / 2
    if is_gate and len(prose) < 12 and not any(_AS_NEWS.search(block.text) for block in blocks):
        return False
    prose = [block for block in prose if wording_points(block.text) < ENOUGH]
    scattered = len({block.boxes[1] for block in prose}) > max(2, 0.7 * len(prose))
    if scattered and _size([block for block in blocks if block.is_link]) > 2 * _size(prose):
        return False
    return _size(prose) > min(120, 0.6 * _size(blocks))


def _size(blocks: list[Block]) -> int:
    """In bytes, by which Chinese is about as long as its English."""
    return sum(len(block.text.encode()) for block in blocks)


def _headline(above: list[Block], title: str) -> Block | None:
    """It is most of the tab's title, or else the highest heading."""
    named = [b for b in above if b.text in title and len(b.text) > len(title) / 2]
    headings = [block for block in above if block.is_heading and not block.is_link]
    if any(
        not block.site_box for block in headings
    ):  # then a short one up there is the site's name
        headings = [b for b in headings if not b.site_box or len(b.text.encode()) > 25]
    headings = named if named and len(title.encode()) > 25 else headings
    return min(reversed(headings), key=lambda b: (not b.is_heading, b.tag), default=None)


def _byline(blocks: list[Block], headline: Block | None, body: list[Block]) -> list[Block]:
    """The lines that date the article: those under its headline, or else those just above it."""
    story = next((b for b in body if b.is_prose and b is not body[0]), body[0])  # past a standfirst
    top = blocks.index(headline or body[0])
    own_boxes = {0, blocks[top].site_box, story.site_box}
    under, above = (
        [block for block in near if block.site_box in own_boxes and block.is_dated]
        for near in (blocks[top + 1 : blocks.index(story)], blocks[max(top - 3, 0) : top])
    )
    return under or above[::-1]


def markdown_pieces(source: str) -> list[Piece]:
    """The headings and paragraphs. Code, tables and pictures are not sentences."""
    from markdown_it import MarkdownIt

    source = re.sub(r"data:image/[\w+]+;base64,[\w+/=]+", "picture", source)
    check_length(source)
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    # A tag that a sentence only names, such as <script>, must not hide the rest.
    markdown.add_render_rule(
        "html_inline", lambda _, tags, n, *__: "\n" * ("<br" in tags[n].content)
    )
    whole, pieces = front_matter(source), []
    source = whole.texts[0]
    # First go the lines of dashes that divide no articles.
    for part in divided(_UNDERLINED.sub(r"# \1", source)):
        page = _CODE_OR_TABLE.sub("", markdown.render(part)).replace("<br />\n", "\n")
        blocks = without_tags(page)
        # CommonMark leaves the stars of **完。**下, which Chinese writers mean as bold.
        plain = (re.sub(r"\*\*([^*]+)\*\*|\[\^\w+\]", r"\1", b) for b in blocks.split("\n\n"))
        text = "\n\n".join(filter(None, map(str.strip, plain)))
        title = without_tags("".join(re.findall(r"\A<h1>(.*)</h1>", page)))
        credit = whole.credit._replace(headline=whole.credit.headline or title)
        pieces += credited([whole._replace(texts=[text])], credit)
    return pieces


def word_text(data: bytes, origin: Origin) -> tuple[str, str]:
    """The paragraphs, also of tables row by row, with tracked changes accepted; and the title."""
    import docx

    with parsing(origin.name):
        document = docx.Document(BytesIO(data))
        body, styles = document.element.body, document.styles.element
        titles = styles.xpath(_TITLE_STYLES)
        raised = styles.xpath("w:style[.//w:vertAlign/@w:val='superscript']/@w:styleId")
        runs_on = set(body.xpath(".//w:p[w:pPr/w:rPr/*[self::w:del or self::w:moveFrom]]"))
        for unseen in body.xpath(_NOT_SHOWN):
            unseen.clear()
        boxed = len("".join(body.xpath(".//w:txbxContent//w:t/text()")))
        for box in body.xpath(".//w:txbxContent"):
            box.clear()
        named = styles.xpath("w:style[w:name/@w:val='Title']/@w:styleId")
        text = title = ""
        for paragraph in body.xpath(".//w:p"):  # one whose mark was deleted runs on into the next
            own = _paragraph_text(paragraph, titles, raised)
            if not title and paragraph.style in (named if text.strip() else titles):
                title = own  # the Title, or a heading that comes first
            text += own if paragraph in runs_on else own.rstrip() + "\n\n"
        text = re.sub(r"\n\s*\n\s*", "\n\n", text).strip()
    note_omission(origin, len(text), len(text) + boxed if text else 0)
    return text, title


def _paragraph_text(paragraph: Any, titles: list[str], raised: list[str]) -> str:
    text = ""
    for run in paragraph.xpath(".//w:r"):
        is_raised = run.style in raised or run.xpath(".//w:vertAlign[@w:val='superscript']")
        text += superscript(text, run.text) if is_raised else run.text
    is_bold = not paragraph.xpath(f".//w:r[w:t][not(w:rPr/w:b{_IS_ON})]")
    return as_heading(text.strip()) if is_bold or paragraph.style in titles else text
