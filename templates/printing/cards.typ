// Cards to cut out, two abreast.
#import "parts.typ": *

#let card(data) = {
  set text(8.5pt)
  set block(spacing: 2.2mm)
  set par(spacing: 0.6em, leading: 0.45em)
  block(width: 100%, inset: (bottom: 3pt), stroke: (bottom: firm), {
    bold(size: fitted(data.name, 14pt, 28), data.name)
    h(1fr)
    aside(" " + data.subtitle)
  })
  grid(
    columns: (1fr,) * data.attributes.len(),
    align: center,
    fill: tint,
    inset: (y: 3pt),
    ..data.attributes.map(((label, figure)) => {
      caps(size: 8pt, label) + linebreak() + bold(size: fitted(figure, 13pt, 6), figure)
    }),
  )
  for (label, words) in data.lines {
    par(hanging-indent: 1em, caps(fill: accent, label) + " " + words)
  }
  if data.attacks.rows != () { listing(data.attacks) }
  block(above: 3.5mm, run-in(data.damage, between: h(1fr)) + h(1fr))
}

#let cards(part) = {
  set grid.cell(breakable: false)
  if part.cards == () { aside[There is nobody to put on a card yet.] }
  grid(
    columns: (1fr, 1fr),
    inset: 4mm,
    stroke: dashed,
    ..part.cards.map(card),
  )
}
