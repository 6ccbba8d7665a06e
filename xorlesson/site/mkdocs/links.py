"""Links that MkDocs does not handle for us."""

import re
from collections.abc import Mapping
from html import escape
from urllib.parse import unquote, urljoin, urlsplit


def to_own_course(html: str, address: str, replacements: Mapping[str, str]) -> str:
    """Redirect the links on the page at `address` that lead to a page in `replacements`."""

    def relink(link: re.Match[str]) -> str:
        target = urlsplit(urljoin(f"/{address}", link[1]))
        is_ours = not (target.netloc or link[1].startswith("#"))
        new = replacements.get(target.path.removeprefix("/")) if is_ours else None
        return f'href="{escape(new)}"' if new else link[0]

    return re.sub(r'href="([^"]*)"', relink, html)


def anchors(html: str) -> set[str]:
    return set(re.findall(r' id="([^"]*)"', html))


def broken(address: str, site: Mapping[str, str]) -> list[str]:
    """The links on one page that lead nowhere. `site` holds each file's HTML, by address."""

    def leads_somewhere(link: str) -> bool:
        target = urlsplit(urljoin(f"/{address}", link))
        html = site.get(target.path.removeprefix("/"))
        is_there = html is not None and unquote(target.fragment) in {"", *anchors(html)}
        return bool(target.scheme or target.netloc) or is_there

    return [
        link for link in re.findall(r' href="([^"]*)"', site[address]) if not leads_somewhere(link)
    ]
