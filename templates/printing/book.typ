// The sourcebook, and the back of a character sheet.
#import "parts.typ": *
#import "sheet.typ": abreast, arms, plaques

#let ornament = box(stack(
  dir: ltr,
  spacing: 3mm,
  ..(line(length: 22mm, stroke: firm), rotate(45deg, square(size: 2mm, fill: accent)))
    .map(align.with(horizon)),
  align(horizon, line(length: 22mm, stroke: firm)),
))

// Silhouettes in a row, each larger than the last.
#let parade(keys) = stack(dir: ltr, spacing: 1.5mm, ..keys.enumerate().map(((n, key)) => {
  box(height: 29mm, align(bottom, emblem(key, 29mm - 3mm * (keys.len() - 1 - n))))
}))

#let cover(part) = {
  set page(footer: none, margin: 14mm)
  let face = align(center, {
    v(1fr)
    rubric(size: 20pt, tracking: 3pt)[Mano a Mano]
    block(above: 9mm, below: 12mm, ornament)
    bold(size: fitted(part.game, 46pt, 30), par(leading: 0.4em, part.game))
    block(above: 10mm, below: 12mm, text(16pt, style: "italic")[A sourcebook for #part.system play])
    parade(part.parade)
    v(1.5fr)
    small(size: 10pt)[Mano a Mano is a game by Seth and Benjamin Galbraith]
  })
  block(height: 100%, stroke: 2pt + accent, inset: 2mm, block(
    width: 100%,
    height: 100%,
    stroke: 0.5pt + accent,
    inset: 16mm,
    face,
  ))
}

#let rule-table(data) = {
  let count = data.heads.len()
  set text(0.95em)
  block(breakable: false, table(
    columns: if data.prose { (auto, ..(1fr,) * (count - 1)) } else { (auto,) * count },
    align: (x, y) => if data.prose or x == 0 { left } else { right } + heads-low(y),
    inset: (x, y) => (y: 3.2pt, right: 3pt, left: if x == 0 or count > 9 { 3pt } else { 11pt }),
    fill: (x, y) => if y == 0 { tint },
    stroke: (x, y) => (bottom: if y == 0 { firm } else { hairline }),
    table.header(..data.heads.map(bold)),
    ..data.rows.map(row => (emph(row.first()), ..row.slice(1))).flatten(),
  ))
}

#let rule(data) = if data.optional == "" { data.text } else {
  block(width: 100%, breakable: false, inset: 2.6mm, radius: 1.6mm, stroke: dashed, {
    bold(data.optional) + aside(" optional, " + if data.in_use { "in use" } else { "not in use" })
    linebreak()
    data.text
  })
}

#let passages = (
  words: data => prose(data.text),
  rule: rule,
  table: rule-table,
  example: data => block(
    inset: (left: 3mm, y: 1mm),
    stroke: (left: 1.6pt + shade),
    caps[Example ] + emph(data.text),
  ),
)

// A passage, with its standing in the margin.
#let annotated(data) = block(spacing: 3.2mm, breakable: data.layout == "words", grid(
  columns: (1fr, 24mm),
  column-gutter: 6mm,
  passages.at(data.layout)(data),
  {
    aside(data.at("standing", default: ""))
    if data.at("house", default: false) { linebreak() + rubric(size: 9pt)[House rule] }
  },
))

#let template(data) = {
  let (_, prices) = data.ledgers.last()
  block(above: 9mm, breakable: prices.len() > 22 or lengthy(data.description), {
    pictured(data, size: 30mm, {
      heading(level: 2, data.name)
      par(emph(data.subtitle) + h(1.2em) + run-in(data.details))
      plaques(data)
    })
    if data.description != "" { prose(data.description) }
    arms(data)
    abreast("Abilities", data.abilities)
    let figures = data.ledgers.slice(0, -1).map(array.last).join()
    abreast("An untrained member", (pairs: figures, spare: 0))
    par(caps[Price ] + small(prices.map(((label, price)) => label + ": " + price).join("; ") + "."))
  })
}

#let entry(data) = block(
  above: 6mm,
  breakable: lengthy(data.description + data.lines.flatten().join()),
  pad(left: 20mm, {
    place(dx: -20mm, roundel(data.emblem, 15mm))
    heading(level: 2, outlined: false, data.name)
    if data.description != "" { prose(data.description, style: emph) }
    for (label, words) in data.lines {
      if words.starts-with(rtl-mark) {
        block(sticky: true, spacing: 0.8em, caps(label)) + block(spacing: 0.8em, prose(words))
      } else { par(hanging-indent: 1em, run-in(((label, words),))) }
    }
  }),
)

#let lesson((n, (title, words))) = block(above: 6mm, grid(
  columns: (14mm, 1fr),
  scale(200%, reflow: true, die(calc.rem(n, 6) + 1, true)),
  block(below: 2.4mm, rubric(size: 14pt, title)) + par(text(11pt, words)),
))

#let chapter(data) = {
  heading(data.name)
  data.at("lessons", default: ()).enumerate().map(lesson).join()
  for topic in data.at("topics", default: ()) {
    set text(10.5pt)
    if topic.title != "" { heading(level: 2, topic.title) }
    topic.passages.map(annotated).join()
  }
  data.at("templates", default: ()).map(template).join()
  data.at("entries", default: ()).map(entry).join()
  for table in data.at("tables", default: ()) { block(above: 7mm, listing(table)) }
}

#let book-pages(body) = {
  set page(margin: (x: 19mm, top: 20mm, bottom: 22mm), footer-descent: 7mm)
  show heading: set block(sticky: true)
  show heading.where(level: 1): it => block(above: 16mm, below: 7mm, {
    bold(size: 26pt, it.body) + double-rule
  })
  show heading.where(level: 2): it => block(above: 7mm, below: 3.4mm, rubric(size: 14pt, it.body))
  body
}

#let contents(part) = book-pages({
  set text(10.5pt)
  heading(outlined: false)[Contents]
  show outline.entry.where(level: 1): set block(above: 1.5em)
  show outline.entry.where(level: 1): bold
  set outline.entry(fill: repeat(small[.], gap: 3pt))
  columns(2, gutter: 12mm, outline(title: none, indent: 5mm))
})

#let chapters(part) = book-pages(part.chapters.map(chapter).join())

#let back-page(part) = {
  set block(spacing: 2.8mm)
  let topic(data) = {
    set text(9pt)
    section(data.title)
    for passage in data.passages { block(passages.at(passage.layout)(passage)) }
  }
  let lesson((title, words)) = block(below: 1.8mm, rubric(title)) + par(words)
  masthead((name: part.subtitle, system: part.system))
  block(above: 4mm, below: 5mm, grid(columns: (1fr,) * 3, gutter: 5mm, ..part.lessons.map(lesson)))
  topic(part.positions)
  block(above: 4mm, grid(
    columns: (3fr, 1fr),
    column-gutter: 6mm,
    topic(part.grappling), topic(part.falls),
  ))
}
