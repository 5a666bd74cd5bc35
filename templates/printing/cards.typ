// Cards to cut out, two abreast.
#import "parts.typ": *
#import "traits.typ": passage

// Where long fractions leave the names no room, each name goes above its figures.
#let attacks(data) = layout(room => {
  let heads = data.heads.slice(1).map(small)
  let cells = (heads, data.rows.map(row => row.cells)).flatten()
  let figures = measure(grid(columns: heads.len(), inset: (left: 0.9em), ..cells)).width
  let names = calc.max(..data.rows.map(row => measure(named(row)).width))
  if figures + calc.min(names, 24mm) <= room.width { return listing(data) }
  let title(body) = table.cell(colspan: heads.len(), align: left, stroke: none, body)
  table(
    columns: (1fr,) * heads.len(),
    align: right,
    inset: (x, y) => if calc.even(y) { (top: row-inset) } else { (y: row-inset) } + (x: 0pt),
    stroke: (x, y) => (bottom: if y == 1 { firm } else { hairline }),
    table.header(title(rubric(data.heads.first())), ..heads),
    ..data.rows.map(row => (title(named(row)), row.cells)).flatten(),
  )
})

#let card(data) = {
  set text(8.5pt)
  set block(spacing: 2.2mm)
  set par(spacing: 0.6em, leading: 0.45em)
  let head = {
    block(width: 100%, inset: (bottom: 3pt), stroke: (bottom: firm), {
      bold(size: fitted(data.name, 14pt, 24), data.name)
      if data.subtitle != "" { block(above: 2mm, aside(data.subtitle)) }
    })
    block(above: 1.4mm, grid(
      columns: (auto,) * data.attributes.len(),
      column-gutter: 1fr,
      align: center,
      ..data.attributes.map(((label, figure)) => {
        caps(size: 8pt, label) + linebreak() + bold(size: fitted(figure, 13pt, 5), figure)
      }),
    ))
  }
  block(below: 3.4mm, pictured(data, head, size: 18mm))
  for (label, words) in data.lines {
    par(hanging-indent: 1em, caps(fill: accent, label) + " " + words)
  }
  if data.attacks.rows != () { attacks(data.attacks) }
  data.held_traits.map(passage).join()
  block(above: 3.5mm, run-in(data.damage, between: h(1fr)) + h(1fr))
}

#let cards(part) = context {
  // A card stays in one piece, unless its traits make it taller than a page.
  let cell(data) = {
    let tall = data.held_traits != () and measure(card(data), width: 83mm).height > 235mm
    grid.cell(breakable: tall, card(data))
  }
  if part.cards == () { aside[There is nobody to put on a card yet.] }
  grid(
    columns: (1fr, 1fr),
    inset: 4mm,
    stroke: dashed,
    ..part.cards.map(cell),
  )
}
