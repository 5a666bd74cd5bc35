// The character sheet, the template sheet and pages of plain tables.
#import "parts.typ": *
#import "traits.typ": passage, small-passages, tick-boxes

// Labels with their figures, four abreast.
#let abreast(title, data) = {
  let empty = if data.pairs == () { v(pencil-line - 2 * row-inset) } else { hide[0] }
  let pairs = data.pairs + (("", empty),) * data.spare
  if pairs == () { return }
  pairs += ((hide[0], ""),) * calc.rem-euclid(-pairs.len(), 4)
  set table.cell(breakable: false)
  table(
    columns: (1fr, auto) * 4,
    column-gutter: (0mm, 5mm) * 4,
    inset: (x: 0pt, y: row-inset),
    align: (left + bottom, right + bottom),
    stroke: (x, y) => (bottom: if y == 0 { firm } else { hairline }),
    table.header(table.cell(colspan: 8, rubric(title))),
    ..pairs.map(((label, figure)) => (label, bold(figure))).flatten(),
  )
}

#let plaques(part) = grid(
  columns: (1fr,) * part.attributes.len(),
  column-gutter: 2mm,
  ..part.attributes.map(pair => plaque(..pair)),
)

// A box to cross for each point of damage.
#let wound-boxes(stretches) = layout(room => {
  let count = stretches.map(each => each.boxes.len()).sum(default: 1)
  let side = calc.min(7.5mm, (room.width - 1.5mm * stretches.len()) / count)
  let stretch((n, data)) = {
    let point(label) = box(
      width: side,
      height: 8.5mm,
      inset: 1.5pt,
      stroke: 0.6pt + ink,
      fill: if n == 0 { none } else if n == stretches.len() - 1 { shade } else { tint },
      small(size: 7pt, label),
    )
    let name = caps(size: 8.5pt, tracking: 0pt, data.name)
    // A stretch of one box has room for only a part of "2 actions".
    stack(spacing: 1.4mm, stack(dir: ltr, ..data.boxes.map(point)), {
      if measure(name).width <= side * data.boxes.len() + 1mm { name } else {
        caps(size: 8.5pt, data.name.first())
      }
    })
  }
  stack(dir: ltr, spacing: 1.5mm, ..stretches.enumerate().map(stretch))
})

// All that is needed when a blow comes.
#let defense(part) = grid(
  columns: (18mm, 18mm, 1fr, 26mm, 26mm),
  column-gutter: (2mm, 38mm / 7, 2mm),
  ..part.damage.map(pair => plaque(..pair, fill: none)),
  pad(top: 1mm, wound-boxes(part.wounds)),
  ..part.defenses.map(pair => plaque(..pair)),
)

#let shots(kinds) = for kind in kinds {
  block(above: 2.4mm, below: 2.4mm, {
    if kind.name != "" { caps(kind.name) } else {
      caps[Ammunition] + " " + box(width: 1fr, height: 3mm, stroke: (bottom: hairline))
    }
    tick-boxes(kind)
  })
}

#let ledgers(all) = grid(
  columns: (1fr,) * all.len(),
  column-gutter: 5mm,
  ..all.map(((title, pairs)) => section(title) + block(above: 0pt, ledger(pairs))),
)

#let arms(part) = {
  if part.attacks.rows != () or part.attacks.spare > 0 { listing(part.attacks) }
  shots(part.at("shots", default: ()))
  armor(part.armor)
}

#let profile(part) = {
  arms(part)
  abreast("Abilities", part.abilities)
  let traits = part.at("held_traits", default: ())
  if traits != () { section[Traits] + traits.map(passage).join() }
  ledgers(part.ledgers)
}

#let how-to-roll(lessons) = block(width: 100%, fill: tint, radius: 1.6mm, inset: 2.6mm, {
  set par(leading: 0.45em)
  rubric[How to roll]
  block(above: 2.2mm, grid(
    columns: (1.1fr, 0.9fr, 1.2fr, 0.8fr),
    column-gutter: 4mm,
    align: top,
    ..lessons.map(((title, words)) => text(8.5pt, bold(title + ". ") + words)),
  ))
})

#let character(part) = {
  pictured(part, masthead(part) + plaques(part))
  block(above: 3mm, defense(part))
  profile(part)
  grid(columns: (1fr, 1fr), column-gutter: 5mm, ..part.equipment.map(listing))
  if part.remarks != () { small-passages(part.remarks) }
  if part.warnings != () {
    block(list(marker: bold(fill: accent)[!], ..part.warnings.map(aside)))
  }
  let notes = (..part.notes, part.private_notes).filter(note => note != "")
  if notes != () {
    section[Notes]
    for note in notes { prose(note) }
  }
  pencil-room(if notes == () [Notes], last: how-to-roll(part.how_to_roll))
}

#let template(part) = {
  pictured(part, masthead(part) + plaques(part))
  if part.description != "" { prose(part.description) }
  trait-notes(part.traits)
  profile(part)
  pencil-room[Notes]
}

#let tables(part) = {
  masthead(part)
  part.tables.map(listing).join()
  pencil-room[Notes]
}
