// The four damage trackers, from shared parts. Sizes suit a coin or a glass bead.
#import "parts.typ": *
#import "traits.typ": passage, tick-boxes

#let counter-size = 22mm
#let tray-height = 34mm
#let gap = 3mm
#let edge = 0.8pt + ink

#let tray(title, note: none, height: tray-height, body: none) = block(
  width: 100%,
  height: height,
  radius: 2.5mm,
  inset: 2.6mm,
  stroke: edge,
  breakable: false,
  {
    rubric(title)
    if note != none { linebreak() + aside(note) }
    if body != none { block(above: 2.5mm, body) }
  },
)
#let abreast(..trays) = grid(columns: (1fr,) * trays.pos().len(), column-gutter: gap, ..trays)
#let wounds(height) = abreast(
  tray("Lasting", note: "stays until it is treated", height: height),
  tray("Stun", note: "one heals each turn", height: height),
)

#let spot(label, size, round: true, fill: white, stroke: edge, height: none) = box(
  width: size,
  height: if height == none { size } else { height },
  radius: if round { 50% } else { 0pt },
  fill: fill,
  stroke: stroke,
  align(center + horizon, text(calc.min(15pt, size * 0.5), label)),
)
// A place on a slider. One with a name, not a number, is as wide as a counter.
#let stop(label, size, named: false) = spot(
  if named { bold(size: 11pt, par(leading: 0.3em, label)) } else { bold(label) },
  if named { counter-size } else { size },
  height: size,
  fill: tint,
  stroke: 1.2pt + accent,
)
#let cell(data, size, height: none) = spot(
  if data.shaded { strong(data.label) } else { data.label },
  size,
  round: false,
  height: height,
  fill: if data.shaded { shade } else { white },
)
#let leaf(data, size) = box(inset: 0.05 * size, box(
  width: 0.9 * size,
  height: 0.9 * size,
  radius: (top-left: 50%, bottom-right: 50%, rest: 8%),
  fill: if data.shaded { shade } else { white },
  stroke: edge,
  align(center + horizon, small(data.label)),
))
#let start = (label: "0", shaded: false)
#let spare-cells = ((label: text(0.8em, smallcaps[out]), shaded: true),) * 2

#let extra-defense() = tray(
  "Extra defense",
  note: "Is the next attack met with a defense?",
  body: stack(dir: ltr, spacing: 6mm, spot("Yes", 17mm), spot("No", 17mm)),
)
#let extras(part) = abreast(tray("Secondary attack", note: part.secondary), extra-defense())

#let wrapped(cells, draw, size, across) = {
  let drawn = cells.map(each => if each == none { h(size) } else { draw(each, size) })
  stack(..drawn.chunks(across).map(line => stack(dir: ltr, ..line)))
}

// The largest cells that fit every row into the room, and how many go abreast.
#let cell-size(counts, room) = {
  let lines(size) = counts.map(n => calc.max(1, calc.ceil(n / calc.floor(room.width / size)))).sum()
  let sizes = range(22, 5, step: -1).map(n => n * 1mm)
  let size = sizes.find(size => lines(size) * size + counts.len() * gap <= room.height)
  if size == none { size = sizes.last() }
  (size, calc.floor(room.width / size))
}

// The slider's places: the actions and the secondary attack, or the conditions.
#let stops(part) = {
  let end = if part.groups.last().stop != part.end.stop { (part.end + (cells: ()),) }
  let second = if part.by_action { ((stop: "2nd", fate: "secondary attack", cells: ()),) }
  part.groups + end + second
}

// The upright slider, with each place's cells beside it.
#let upright(part, draw, below, first: (), last: ()) = rest-of-page(room => {
  let rows = stops(part).enumerate().map(((n, row)) => {
    let before = if n == 0 { first } else { first.map(_ => none) }
    row + (cells: before + row.cells + if row.stop == part.end.stop { last })
  })
  let height = room.height - measure(below, width: room.width).height - 2 * gap
  let beside = (width: room.width - counter-size - 29mm, height: height)
  let (size, across) = cell-size(rows.map(row => row.cells.len()), beside)
  let half = if part.by_action { size } else { counter-size } / 2
  grid(
    columns: (half, half, 29mm, 1fr),
    align: horizon,
    inset: (y: gap / 2),
    ..rows
      .map(row => (
        grid.cell(stroke: (right: 2pt + accent), v(size)),
        place(horizon, dx: -half, stop(row.stop, size, named: not part.by_action)),
        pad(x: 2mm, aside(row.fate)),
        if row.stop == "2nd" { part.secondary } else { wrapped(row.cells, draw, size, across) },
      ))
      .flatten(),
  )
  below
})

#let pools(part) = {
  let across = (1, 2, 3, 2, 3, 3, 4, 4, 5, 5).at(part.groups.len() - 1)
  let pool(group) = tray(
    if part.by_action { "Health, action " } + group.stop,
    note: group.fate,
    height: 100%,
    body: bold(size: 16pt, group.points),
  )
  let rows = (wounds(100%), ..part.groups.map(pool).chunks(across).map(row => abreast(..row)))
  if part.by_action {
    rows.push(abreast(..("Ready", "Used", "Hurt").map(each => tray(each + " actions", height: 100%))))
  }
  block(height: 1fr, below: gap, grid(rows: (1fr,) * rows.len(), gutter: gap, ..rows))
  block(above: gap, extras(part))
}

#let branches(part) = upright(part, leaf, if part.by_action {
  abreast(..("Lasting", "Stun").map(tray), extra-defense())
} else { wounds(tray-height) + extras(part) })

#let calendar(part) = {
  let below = if part.by_action { extra-defense() } else { extras(part) }
  upright(part, cell, below, first: (start,), last: spare-cells)
}

#let racetrack(part) = {
  let stretches = part.groups.filter(group => group.cells != ())
  let cells = (start, ..stretches.map(group => group.cells).flatten(), ..spare-cells)
  section[Damage]
  block(above: 4mm, layout(room => {
    let size = calc.min(28mm, room.width / cells.len())
    let brace(group) = grid.cell(colspan: group.cells.len(), pad(x: 1pt, top: 3pt, block(
      width: 100%,
      inset: (y: 4pt),
      stroke: (top: 2pt + accent),
      if group.cells.len() * size > 14mm {
        if part.by_action { caps("Action ") } + bold(group.stop)
      } else if part.by_action { bold(group.stop) } else { bold(group.stop.first()) },
    )))
    grid(
      align: center,
      columns: (size,) * cells.len(),
      ..cells.map(each => cell(each, size, height: 28mm)),
      none,
      ..stretches.map(brace),
    )
  }))
  section(if part.by_action [Actions] else [Condition])
  let stops = stops(part)
  block(above: 4mm, layout(room => {
    let size = calc.min(counter-size, room.width / stops.len() - 2mm)
    let end = 50% / stops.len()
    place(line(start: (end, size / 2), end: (100% - end, size / 2), stroke: 2pt + accent))
    grid(
      columns: (1fr,) * stops.len(),
      align: center,
      row-gutter: 2mm,
      ..stops.map(each => stop(each.stop, size, named: not part.by_action)),
      ..stops.map(each => pad(x: 1.5mm, aside(each.fate))),
    )
  }))
  extras(part)
}

#let pencil(part) = {
  wounds(80mm)
  extras(part)
}

#let uses(all) = block(width: 100%, par({
  rubric[Uses]
  for each in all { h(4mm, weak: true) + " " + box(bold(each.name) + tick-boxes(each)) }
}))

#let mat(part) = {
  set page(flipped: part.tracker == "racetrack")
  masthead(part)
  grid(
    columns: (24mm,) * part.figures.len() + (1fr,),
    column-gutter: gap,
    ..part.figures.map(pair => plaque(..pair)),
    text(9pt, part.use + " " + emph(part.limits)),
  )
  let mats = (pools: pools, branches: branches, calendar: calendar, racetrack: racetrack)
  // The tracker takes the rest of its page, so more than two lines of boxes go after it.
  let few() = measure(uses(part.uses), width: 182mm).height < 10mm
  if part.uses != () { context if few() { uses(part.uses) } }
  mats.at(part.tracker, default: pencil)(part)
  if part.uses != () {
    context if not few() { pagebreak() + section[Uses] + part.uses.map(passage).join() }
  }
}
