"""Parses HTML, and takes away what a reader of the page would not read: navigation, forms and hidden parts."""

import re
from typing import Any

from sgcm.readers.limits import Refusal

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_NEVER_SHOWN = {"head", "title", "script", "style", "template", "noscript", "iframe", "object", "svg", "img", "rt"}
_CONTROLS = {"nav", "button", "select", "textarea", "input", "dialog", "menu", "video", "audio", "canvas"}
_STRUCK = {"del", "s", "strike"}
_UNSEEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)
_AROUND_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "menu", "menubar", "doc-pagebreak"}
_AROUND_NAME = re.compile(
    r"(?:^|[-_])(?:nav|navbar|navbox|navigation|menu|breadcrumbs?|pagination|footer|masthead|cookies?|consent|share"
    r"|sharing|social|ads?|advert\w*|promo|newsletter|related|comments|noprint|editsection|headerlink|skip|jump|catlinks"
    r"|sr-only|visually-hidden|screen-reader-text|pagenum|pg-boilerplate)"
    r"(?:[-_](?:bar|banner|notice|links?|list|buttons?|area|posts|wrapper|container))?$",
    re.IGNORECASE,
)


def parsed(source: str) -> Any:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = html.document_fromstring(source.encode() + b"<p>", parser)  # an empty page has no tree
    if parser.error_log.filter_from_fatals():  # the parser has stopped there
        raise Refusal("is nested too deeply to be read.")
    for formula in [element for element in root.iter("math") if element.getparent().tag == "span"]:
        formula.getparent().attrib.pop("style", None)  # it is hidden where a picture stands in for it
    _drop([element for element in root.iter() if _is_unseen(element)])
    return root


def main_content(root: Any) -> Any:
    """No name condemns a part that holds most of the page's text, links apart, as `has-menu` might."""
    prose = dict.fromkeys(root.iter(), 0)
    for element in reversed(prose):
        own = sum(len(text.strip()) for text in (element.text, *(child.tail for child in element)) if text)
        prose[element] = 0 if element.tag == "a" and element.get("href") else prose[element] + own
        if (parent := element.getparent()) is not None:
            prose[parent] += prose[element]
    most = [element for element, size in prose.items() if 2 * size > prose[root]]
    main = next((one for one in most if one.tag in ("main", "article") or one.get("role") == "main"), root)
    if main.tag == "article" and len(main.getparent().findall("article")) > 1:
        main = main.getparent()
    is_whole_page = main is root
    _drop([one for one in main.iterdescendants() if 2 * prose[one] <= prose[root] and _is_around(one, is_whole_page)])
    return main


def hints(element: Any) -> list[str]:
    """What the markup calls an element."""
    names = [element.get(name, "") for name in ("class", "role", "epub:type", "data-epub-type", "data-type", "type")]
    style = re.sub(r"[\s\d]+", "", element.get("data-custom-style", ""))  # Word's
    return " ".join([*names, style]).lower().split()


def _drop(elements: list[Any]) -> None:
    from lxml import etree

    for element in elements:
        element.tag = "dropped"
    if elements:
        etree.strip_elements(elements[0].getroottree(), "dropped", with_tail=False)


def _is_unseen(element: Any) -> bool:
    is_folding_title = element.tag == "button" and element.getparent().tag in (*HEADINGS, "dt")
    if is_folding_title or element.get("role") in ("tabpanel", "region"):  # a click shows these
        return False
    if element.tag in _NEVER_SHOWN or element.tag in _CONTROLS or element.tag in _STRUCK:
        return True
    is_hidden = element.get("hidden") not in (None, "until-found") or _UNSEEN_STYLE.search(element.get("style", ""))
    return element.tag not in ("html", "body") and bool(is_hidden or "katex-html" in element.get("class", ""))


def _is_around(element: Any, is_whole_page: bool) -> bool:
    if element.tag in ("body", *HEADINGS) or (element.tag in ("header", "div") and element.find(".//h1") is not None):
        return False
    if element.tag == "footer" or element.get("role") in _AROUND_ROLES:
        return True
    if is_whole_page and (element.tag in ("header", "aside") or "sidebar" in (element.get("id"), *hints(element))):
        return not any("note" in hint for hint in hints(element))
    # A section takes its id from its title, which may be "Navigation".
    has_own_id = element.tag in ("div", "ul", "table") and "section" not in hints(element)
    names = [*element.get("class", "").split(), element.get("id", "") if has_own_id else ""]
    return any(_AROUND_NAME.search(name) for name in names)
