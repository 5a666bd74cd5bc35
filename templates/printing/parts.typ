// The pieces that sheets, cards and the book are made of.
#import "pictures.typ": *

#let run-in(pairs, between: h(1.2em, weak: true) + " ") = {
  pairs.map(((label, words)) => caps(label) + " " + words).join(between)
}

#let trait-notes(traits) = for (name, figures, words) in traits {
  let title = bold(name) + if figures != "" { " (" + figures + ")" }
  if words.starts-with(rtl-mark) { par(title) + prose(words) } else {
    par(hanging-indent: 1em, title + ". " + words)
  }
}

#let masthead(part) = {
  let title = {
    set par(spacing: 2.6mm)
    bold(size: fitted(part.name, 26pt, 28), par(leading: 0.4em, part.name))
    if part.at("subtitle", default: "") != "" { par(text(12pt, style: "italic", part.subtitle)) }
    if part.at("details", default: ()) != () { par(run-in(part.details)) }
  }
  grid(
    columns: (1fr, 32mm),
    align: (bottom, bottom + right),
    title, rubric[Mano a Mano] + linebreak() + aside(part.system),
  )
  double-rule
  if "fields" in part {
    grid(
      columns: (1fr,) * 3,
      rows: pencil-line,
      column-gutter: 6mm,
      align: bottom,
      inset: (bottom: 2pt),
      stroke: (bottom: hairline),
      ..part.fields.map(caps),
    )
  }
}

#let plaque(label, figure, fill: tint, height: 14mm) = block(
  width: 100%,
  height: height,
  radius: 1.6mm,
  inset: (y: 1.8mm),
  fill: if figure != "" { fill },
  stroke: if fill == none { 0.8pt + ink } else { firm },
  {
    place(top + center, caps(size: 8.5pt, tracking: 0pt, label))
    place(bottom + center, dy: -0.4mm, if fill == none { small(figure) } else {
      bold(size: fitted(figure, 22pt, 5), figure)
    })
  },
)

// Labels with their figures. An empty figure leaves room to write one.
#let ledger(pairs) = grid(
  columns: (1fr, auto),
  inset: (top: if pairs.first().last() == "" { 5pt } else { row-inset }, bottom: row-inset),
  align: (left + bottom, right + bottom),
  stroke: (bottom: hairline),
  ..pairs.map(((label, figure)) => (label, bold(figure))).flatten(),
)

#let heads-low(y) = if y == 0 { bottom } else { top }

// Words with their emblem hanging beside them, which makes the line no taller.
#let marked(key, words, size: 3.7mm) = if key == "" { words } else {
  place(dy: -0.72mm, emblem(key, size))
  pad(left: size + 1.4mm, words)
}

#let named(row, ..size) = marked(row.emblem, ..size, {
  row.title
  if row.note != "" { " " + aside(weight: "regular", row.note) }
})

// A table whose title is its first head, so that both repeat on every page.
#let listing(data) = {
  let width = data.heads.len()
  let count = data.rows.len()
  let figure-width = if count == 0 { calc.min(18mm, 130mm / width) } else { auto }
  // The last cell spans a description's row too, which keeps the two rows on one page.
  let cells(row) = if row.at("in_hand", default: false) {
    (named(row), ..row.cells).map(bold)
  } else if row.description == "" { (named(row), ..row.cells) } else {
    let (size, indent) = if row.emblem == "" { (0mm, 3mm) } else { (6.6mm, 8mm) }
    let cell = table.cell.with(breakable: lengthy(row.description))
    (
      ..(named(row, size: size), ..row.cells.slice(0, -1)).map(cell.with(stroke: (bottom: none))),
      cell(rowspan: 2, row.cells.last()),
      cell(colspan: width - 1, inset: (top: 0pt, left: indent), prose(row.description, style: small)),
    )
  }
  set table.cell(breakable: false)
  table(
    columns: (1fr, ..(figure-width,) * (width - 1)),
    inset: (x, y) => (y: row-inset, left: if x > 0 { 0.9em } else { 0pt }),
    align: (x, y) => if x > 0 { right } else { left } + heads-low(y),
    stroke: (x, y) => (
      bottom: if y == 0 { firm } else { hairline },
      left: if count == 0 and y > 0 and x > 0 { hairline },
    ),
    table.header(rubric(data.heads.first()), ..data.heads.slice(1).map(small)),
    ..data.rows.map(cells).flatten(),
    ..(v(pencil-line - 2 * row-inset), ..(none,) * (width - 1)) * data.spare,
  )
}

#let pips = (
  ((1, 1),),
  ((0, 2), (2, 0)),
  ((0, 2), (1, 1), (2, 0)),
  ((0, 0), (0, 2), (2, 0), (2, 2)),
  ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)),
  ((0, 0), (0, 1), (0, 2), (2, 0), (2, 1), (2, 2)),
)

#let die(face, covered) = box(
  width: 4.2mm,
  height: 4.2mm,
  radius: 0.8mm,
  fill: if covered { ink },
  stroke: if covered { ink } else { hairline },
  // Each pip is a dot of a round pen, as one curve is drawn much faster than six circles.
  place(top + left, curve(
    stroke: (thickness: 0.8mm, cap: "round", paint: if covered { white } else { shade }),
    ..for (x, y) in pips.at(face - 1) {
      (curve.move((1mm + x * 1.1mm, 1mm + y * 1.1mm)), curve.line((0.02mm, 0mm), relative: true))
    },
  )),
)

#let dice(covered) = stack(dir: ltr, spacing: 0.8mm, ..range(1, 7).map(n => die(n, n in covered)))

// A row of dice for each group of damage kinds, as a special bonus can reorder the pieces.
#let armor(data) = if data.pieces != () {
  set table.cell(breakable: false)
  table(
    columns: (1fr, ..(auto,) * data.heads.len()),
    inset: (x, y) => (y: if y == 0 { row-inset } else { 2pt }, left: calc.min(x, 1) * 1.4em),
    align: (x, y) => if x > 0 { right } else { left } + if y == 0 { bottom } else { horizon },
    stroke: (x, y) => (bottom: if y == 0 { firm } else { hairline }),
    table.header(rubric[Armor], ..data.heads.map(small)),
    ..data.pieces.map(piece => (box(named(piece)), ..piece.cells, ..piece.faces.map(dice))).flatten(),
  )
}

#let rest-of-page(draw) = block(height: 1fr, width: 100%, layout(draw))

// Ruled lines down to the foot of the page, and there the `last` thing, if it costs no new page.
#let pencil-room(title, last: none) = rest-of-page(room => {
  let needed = measure(last, width: room.width).height
  let fits = last != none and needed + 1mm <= room.height
  let left = room.height - if fits { needed + 3mm } else { 0mm }
  let lines = calc.floor((left - if title == none { 0mm } else { 6mm }) / pencil-line)
  if lines > 0 {
    if title != none { section(title) }
    block(above: 0pt, grid(columns: 1fr, rows: (pencil-line,) * lines, stroke: (bottom: hairline)))
  }
  if fits { place(top, dy: room.height - needed, last) }
})
