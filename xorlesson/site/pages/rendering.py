"""Turn a page's parts back into Markdown, marked up for the Run button."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from xorlesson.runner.executor import is_session
from xorlesson.runner.replay import printed_by
from xorlesson.site.cache import cached_text, digest, package_digest
from xorlesson.site.pages.errors import explain
from xorlesson.site.pages.parts import CLAIM, Example, Fence, PageError, Part, Picture, Prose


def to_markdown(parts: list[Part]) -> str:
    """Figures are left as markers for `with_figures`, so that Markdown never parses an SVG."""
    return "\n".join(line for part in parts for line in _lines(part))


def with_figures(html: str, draw: Callable[[str], str]) -> str:
    return re.sub(r"<!--figure ([\w-]+)-->", lambda marker: draw(marker[1]), html)


def with_code_tidied(html: str) -> str:
    # Names, spaces and punctuation need no colour, and are half of a page's elements.
    html = re.sub(r'<span class="(?:n|w|p|o)">([^<]*)</span>', r"\1", html)
    # Inline code that fits across a phone is kept on one line.
    return re.sub(r"<code>(?=[^<]{1,28}</code>)", '<code class="short">', html)


def with_formulas_laid_out(html: str) -> str:
    """Give each equation a block of its own, which wraps before an operator and never after."""

    def laid_out(formula: re.Match[str]) -> str:
        text = re.sub(r"(?<=\s)([=≈+−×÷]) ", "\\1\N{NO-BREAK SPACE}", formula[1])
        text = re.sub(r"\([^()]{1,20}\)", lambda short: short[0].replace(" ", "\u00a0"), text)
        lines = "".join(f"<span>{line}</span>" for line in re.split(r"<br ?/?>", text))
        return f'<p class="formula">{lines}</p>'

    return re.sub(r'(?s)<p class="formula">(.*?)</p>', laid_out, html)


def _lines(part: Part) -> Iterator[str]:
    match part:
        case Prose():
            yield CLAIM.sub("", part.text)
        case Picture():
            yield f"<!--figure {part.name}-->"
        case Fence():
            yield from _fenced(part)
        case Example():
            yield from _example(part)


def _example(example: Example) -> Iterator[str]:
    marks = [f'.example data-example="{example.id}"']
    marks += [f'data-{flag}="true"' for flag in sorted(example.flags)]
    fence = replace(
        example.fence,
        language="pycon" if is_session(example.code) else "python",
        attributes=" ".join([*([] if example.is_listing else marks), example.fence.attributes]),
        code=example.code,
    )
    yield from _fenced(fence)
    if output := _measured(example) if example.is_measured else example.output:
        classes = ".output .measured" if example.is_measured else ".output"
        yield from _fenced(replace(fence, language="text", attributes=classes, code=output))


def _fenced(fence: Fence) -> Iterator[str]:
    opening = f"{fence.marker} {{ .{fence.language or 'text'} {fence.attributes.strip()} }}"
    return (fence.indent + line for line in (opening, *fence.code.split("\n"), fence.marker))


def _measured(example: Example) -> str:
    """What the example prints on this machine."""
    key = digest(package_digest(), *(code for _, code in example.with_above()))
    try:
        return cached_text("output", key, lambda: printed_by(example.with_above(), {}))
    except Exception as error:
        raise PageError(example.line, explain(error, example)) from None
