"""Outputs as HTML: in place on a fresh page, and as swaps in a reply."""

import json
from html import escape
from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString

from characters.display.figures import Figure
from characters.live.page import Block, Output, Page, RowList, dom_id, fingerprint


def _render(output: Block | RowList, context: Context, **more: Any) -> str:
    with context.push(more):
        return str(Engine.get_default().get_template(output.template).render(context))


def _row_key(key: str, row: Any) -> str:
    return fingerprint((key, row))


def _rows(rows: RowList, context: Context, known: dict[str, Any]) -> str:
    return "".join(
        f'<li data-row="{_row_key(key, row)}">{_render(rows, context, key=key, row=row)}</li>'
        for key, row in rows.rows.items()
        if key not in known or known[key] != row
    )


def _inside(key: str, output: Output, context: Context) -> str:
    if isinstance(output, Block):
        return _render(output, context, shape=output.shape).strip()
    if isinstance(output, RowList):
        return _rows(output, context, {})
    return escape(output if isinstance(output, str) else output.text)


def in_place(key: str, output: Output, context: Context, attributes: dict[str, str]) -> SafeString:
    tag = {Figure: "button", Block: "div", RowList: "ul"}.get(type(output), "span")
    if isinstance(output, Figure):
        title = f"{output.label}: how it is worked out"
        attributes = {"type": "button", "title": title, "data-explain": key} | attributes
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    inside = _inside(key, output, context)
    return SafeString(f'<{tag} id="o-{dom_id(key)}"{written}>{inside}</{tag}>')


def reply(before: Page | None, after: Page, context: Context, state: dict[str, Any]) -> str:
    """What differs between two pages, or everything if what the tab has is not known."""
    rows, blocks, leaves, order = [], [], [], {}
    for key, new in after.outputs.items():
        # An output that is new arrives inside its row or block.
        old = before.outputs.get(key, new) if before else None
        if new is old or _looks_alike(old, new):
            continue
        target = f'id="o-{dom_id(key)}" hx-swap-oob'
        if isinstance(new, RowList):
            added = _rows(new, context, old.rows if isinstance(old, RowList) else {})
            rows.append(f'<ul {target}="beforeend">{added}</ul>')
            order[f"o-{dom_id(key)}"] = " ".join(_row_key(*each) for each in new.rows.items())
        elif isinstance(new, Block):
            blocks.append(f'<div {target}="innerHTML">{_inside(key, new, context)}</div>')
        else:
            leaves.append(f'<i {target}="innerHTML">{_inside(key, new, context)}</i>')
    values, ladders = {}, {}
    for path, control in after.controls.items():
        was = before.controls.get(path, control) if before else None
        if was is None or was.text != control.text:
            values[path] = control.text
        if control.ladder and (was is None or was.ladder != control.ladder):
            ladders[path] = control.ladder
    state = state | {"values": values, "ladders": ladders, "rows": order}
    told = json.dumps(state, ensure_ascii=False)
    return "".join([*rows, *blocks, *leaves, f"<data>{escape(told, quote=False)}</data>"])


def _looks_alike(old: Output | None, new: Output) -> bool:
    if isinstance(old, Figure) and isinstance(new, Figure):
        return old.text == new.text
    if isinstance(old, RowList) and isinstance(new, RowList):
        return old == new and list(old.rows) == list(new.rows)
    return old == new
