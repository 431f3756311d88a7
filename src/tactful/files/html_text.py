"""The text of an HTML mail, with quoted mail behind `>` as in a plain one."""

import re

_BLOCKS = ["table", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "section", "center"]
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def text_of_html(html: str) -> str:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(f"<body>{html}", "html.parser")
    for unseen in (*page.select("title, style, script"), *page.find_all(style=_HIDDEN)):
        unseen.extract()
    # A mail's tables are its layout.
    for block in page.find_all(_BLOCKS):
        block.name = "div"
    converter = MarkdownConverter(
        convert=["blockquote", "br", "div", "p", "ul", "ol", "li", "pre"],
        bullets="-",
        escape_asterisks=False,
        escape_underscores=False,
        wrap=True,  # A line break in the source is only a space.
        wrap_width=None,
    )
    lines = converter.convert_soup(page).replace("\xa0", " ").split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.strip, lines)))
