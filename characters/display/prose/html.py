"""Prose for a page. Every tag is ours, and all that its author typed is escaped."""

from collections.abc import Iterable
from html import escape

from characters.display.prose import Block, Run


def as_html(blocks: Iterable[Block], under: int) -> str:
    """`under` is the level of the page's own heading above it."""
    return "\n".join(_block(each, under) for each in blocks)


def _block(block: Block, under: int) -> str:
    inside = "".join(map(_run, block.runs)) + as_html(block.blocks, under)
    match block.kind:
        case "heading":
            tag = f"h{under + block.level}"
            return f'<{tag} class="level-{block.level}" dir="auto">{inside}</{tag}>'
        case "quote":
            return f'<blockquote dir="auto">{inside}</blockquote>'
        case "list":
            tag = "ol" if block.blocks[0].marker[:1].isdigit() else "ul"
            return f'<{tag} dir="auto">{inside}</{tag}>'
        case "item" if block.marker:
            return f'<li class="marked"><span>{block.marker}</span> <div>{inside}</div></li>'
        case "item":
            return f"<li>{inside}</li>"
        case "table":
            head, *body = block.blocks
            rows = f"<thead>{_row(head, 'th')}</thead><tbody>{as_html(body, under)}</tbody>"
            return f'<div class="wide-table" tabindex="0"><table dir="auto">{rows}</table></div>'
        case "row":
            return _row(block, "td")
        case "code":
            return f"<pre>{inside}</pre>"
        case "rule":
            return "<hr>"
    return f"<p>{inside}</p>"


def _row(row: Block, tag: str) -> str:
    cells = ((cell.align or "start", "".join(map(_run, cell.runs))) for cell in row.blocks)
    written = (f'<{tag} class="to-{align}">{inside}</{tag}>' for align, inside in cells)
    return f"<tr>{''.join(written)}</tr>"


def _run(run: Run) -> str:
    html = escape(run.text).replace("\n", "<br>")
    for tag in run.styles:
        html = f"<{tag}>{html}</{tag}>"
    if run.link:
        return f'<a href="{escape(run.link)}" rel="nofollow noreferrer">{html}</a>'
    return html
