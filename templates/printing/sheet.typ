// The character sheet, the template sheet and pages of plain tables.
#import "parts.typ": *

#let abilities(data) = {
  let pairs = data.pairs + (("", v(pencil-line - 2 * row-inset)),) * data.spare
  if pairs == () { return }
  pairs += ((hide[0], ""),) * calc.rem-euclid(-pairs.len(), 4)
  set table.cell(breakable: false)
  table(
    columns: (1fr, auto) * 4,
    column-gutter: (0mm, 5mm) * 4,
    inset: (x: 0pt, y: row-inset),
    align: (left + bottom, right + bottom),
    stroke: (x, y) => (bottom: if y == 0 { firm } else { hairline }),
    table.header(table.cell(colspan: 8, rubric[Abilities])),
    ..pairs.map(((label, figure)) => (label, bold(figure))).flatten(),
  )
}

#let plaques(part) = {
  let damage = part.at("damage", default: ()).map(pair => plaque(..pair, fill: none))
  let all = part.attributes.map(pair => plaque(..pair)) + damage
  grid(columns: (1fr,) * all.len(), column-gutter: 2mm, ..all)
}

#let shots(kinds) = for kind in kinds {
  let five(boxes) = box(baseline: 0.5mm, stack(
    dir: ltr,
    spacing: 0.6mm,
    ..boxes.map(_ => rect(width: 3mm, height: 3mm, stroke: 0.5pt + ink)),
  ))
  block(above: 2.4mm, below: 2.4mm, {
    if kind.name != "" { caps(kind.name) } else {
      caps[Ammunition] + " " + box(width: 1fr, height: 3mm, stroke: (bottom: hairline))
    }
    for boxes in kind.fives { h(1.5mm, weak: true) + " " + five(boxes) }
    " " + aside(kind.more)
  })
}

#let profile(part) = {
  grid(
    columns: (1fr,) * part.ledgers.len(),
    column-gutter: 5mm,
    ..part.ledgers.map(((title, pairs)) => section(title) + block(above: 0pt, ledger(pairs))),
  )
  abilities(part.abilities)
  if part.attacks.rows != () or part.attacks.spare > 0 { listing(part.attacks) }
  shots(part.at("shots", default: ()))
  armor(part.armor)
}

#let character(part) = {
  pictured(part, masthead(part) + plaques(part))
  profile(part)
  columns(2, gutter: 5mm, part.equipment.map(listing).join(colbreak(weak: true)))
  if part.warnings != () {
    block(list(marker: bold(fill: accent)[!], ..part.warnings.map(aside)))
  }
  let notes = (..part.notes, part.private_notes).filter(note => note != "")
  if notes != () {
    section[Notes]
    for note in notes { prose(note) }
  }
  pencil-room(if notes == () [Notes])
}

#let template(part) = {
  pictured(part, masthead(part) + plaques(part))
  if part.description != "" { prose(part.description) }
  profile(part)
  pencil-room[Notes]
}

#let tables(part) = {
  masthead(part)
  part.tables.map(listing).join()
}
