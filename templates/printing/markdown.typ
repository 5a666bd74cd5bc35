// An author's prose. It comes as blocks and runs of text, so nothing in it is ever evaluated.
#import "style.typ": *

#let styles = (
  em: emph,
  strong: bold,
  s: strike,
  code: text.with(font: "DejaVu Sans Mono", size: 0.8em),
)

// Typst would close up the spaces that start a line.
#let as-typed(words) = words.replace("\t", "    ").replace(regex("(?m)^ +"), found => {
  if found.text == " " { " " } else { "\u{2002}" * found.text.len() }
})

#let run(data) = {
  let words = data.styles.fold(as-typed(data.text), (inner, name) => styles.at(name)(inner))
  let pressable = data.link != "" and data.link.len() < 2000 // Typst refuses a very long address.
  if pressable { link(data.link, text(fill: accent, words)) } else { words }
}

// Paper cannot be pressed, so a link's address is spelled out at the foot of the page.
#let runs(all) = for (n, data) in all.enumerate() {
  run(data)
  let ends = all.at(n + 1, default: (link: "")).link != data.link
  if data.link not in ("", data.text) and ends { footnote(data.link) }
}

#let words-of(data) = data.runs.map(each => each.text).sum(default: "") + {
  data.blocks.map(words-of).sum(default: "")
}

#let prose-table(rows) = {
  let (head, ..body) = rows.map(row => row.blocks)
  let sides = (left: left, center: center, right: right)
  let cell(data) = table.cell(breakable: lengthy(words-of(data)), runs(data.runs))
  show table.cell.where(y: 0): bold
  set text(if head.len() > 6 { 0.75em } else { 0.92em })
  block(spacing: 4.5mm, breakable: rows.len() > 8 or rows.map(words-of).any(lengthy), table(
    columns: head.len(),
    align: head.map(each => sides.at(each.align, default: start)),
    inset: (x: if head.len() > 6 { 3pt } else { 7pt }, y: 3.8pt),
    fill: (x, y) => if y == 0 { tint },
    stroke: (x, y) => (bottom: if y == 0 { firm } else { hairline }),
    table.header(repeat: not lengthy(words-of(rows.first())), ..head.map(cell)),
    ..body.flatten().map(cell),
  ))
}

#let set-block(data) = {
  let inside(data) = data.blocks.map(set-block).join()
  set text(dir: if words-of(data).starts-with(rtl-mark) { rtl } else { ltr })
  if data.kind == "heading" {
    let listed = data.level == 1 and words-of(data).len() < 100
    heading(level: data.level + 1, outlined: listed, data.runs.map(run).sum(default: []))
  } else if data.kind == "quote" {
    let sides = (left: 1.6pt + accent)
    block(width: 100%, spacing: 4.5mm, inset: 3.5mm, fill: tint, stroke: sides, emph(inside(data)))
  } else if data.kind == "list" {
    let marker(item) = text(fill: accent, if item.marker == "" [•] else { item.marker })
    set par(spacing: 0.7em)
    set block(spacing: 0.7em)
    block(spacing: 1em, grid(
      columns: (auto, 1fr),
      column-gutter: 2mm,
      row-gutter: 0.7em,
      align: (end, start),
      ..data.blocks.map(item => (h(3mm) + marker(item), inside(item))).flatten(),
    ))
  } else if data.kind == "table" {
    prose-table(data.blocks)
  } else if data.kind == "code" {
    block(width: 100%, inset: 3mm, fill: tint, (styles.code)(runs(data.runs)))
  } else if data.kind == "rule" {
    block(width: 100%, spacing: 6mm, align(center, ornament))
  } else {
    par(runs(data.runs))
  }
}

#let markdown(blocks) = {
  set text(11pt, number-width: "proportional")
  set par(leading: 0.62em, spacing: 1.15em)
  pad(right: 18mm, blocks.map(set-block).join())
}
