// The sourcebook, and the back of a character sheet.
#import "parts.typ": *
#import "sheet.typ": plaques, profile

#let ornament = box(stack(
  dir: ltr,
  spacing: 3mm,
  ..(line(length: 22mm, stroke: firm), rotate(45deg, square(size: 2mm, fill: accent)))
    .map(align.with(horizon)),
  align(horizon, line(length: 22mm, stroke: firm)),
))

#let cover(part) = {
  set page(footer: none, margin: 14mm)
  let face = align(center, {
    v(1fr)
    rubric(size: 20pt, tracking: 3pt)[Mano a Mano]
    block(above: 9mm, below: 12mm, ornament)
    bold(size: fitted(part.game, 46pt, 30), par(leading: 0.4em, part.game))
    block(above: 10mm, below: 12mm, text(16pt, style: "italic")[A sourcebook for #part.system play])
    scale(170%, reflow: true, dice(range(1, 7)))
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
    pictured(data, {
      heading(level: 2, data.name)
      par(emph(data.subtitle) + h(1.2em) + run-in(data.details))
      plaques(data)
    })
    if data.description != "" { prose(data.description) }
    profile(data + (ledgers: data.ledgers.slice(0, -1)))
    par(caps[Price ] + small(prices.map(((label, price)) => label + ": " + price).join("; ") + "."))
  })
}

#let entry(data) = block(
  above: 6mm,
  breakable: lengthy(data.description + data.lines.flatten().join()),
  {
    heading(level: 2, outlined: false, data.name)
    if data.description != "" { prose(data.description, style: emph) }
    for (label, words) in data.lines {
      if words.starts-with(rtl-mark) {
        block(sticky: true, spacing: 0.8em, caps(label)) + block(spacing: 0.8em, prose(words))
      } else { par(hanging-indent: 1em, run-in(((label, words),))) }
    }
  },
)

#let chapter(data) = {
  heading(data.name)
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
  set text(10pt)
  set block(spacing: 3.2mm)
  let topic(data) = {
    block(above: 5mm, section(data.title))
    for passage in data.passages { block(passages.at(passage.layout)(passage)) }
  }
  bold(size: 20pt, part.subtitle)
  double-rule
  topic(part.topics.first())
  let (roll, harm, grappling, falls) = part.topics.slice(1).map(topic)
  block(above: 5mm, grid(columns: (2fr, 3fr), column-gutter: 6mm, roll + harm, grappling + falls))
}
