// The sourcebook, and the back of a character sheet.
#import "parts.typ": *
#import "markdown.typ": markdown
#import "sheet.typ": abreast, arms, plaques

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
    block(above: 10mm, text(16pt, style: "italic")[A sourcebook for #part.system play])
    if part.author != "" { block(above: 7mm, text(fitted(part.author, 18pt, 50))[by #part.author]) }
    if "edition" in part { block(above: 7mm, rubric(size: 14pt, tracking: 2pt)[Edition #part.edition]) }
    v(12mm)
    if "portrait" in part {
      let (width, height) = part.portrait_size
      let room = if part.game.len() > 40 { 80mm } else { 105mm } // Such a name takes more lines.
      if "edition" in part { room -= 25mm } // Its number and credits take more.
      let side = calc.max(width, height) * calc.min(140mm / width, room / height)
      portrait(part.portrait, part.portrait_size, side)
    } else { parade(part.parade) }
    v(1.5fr)
    if part.at("based_on", default: ()) != () {
      let credits = part.based_on.join("; ")
      block(below: 3mm, small(size: fitted(credits, 10pt, 160))[Draws on #credits])
    }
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

#let long-table(data) = data.layout == "table" and data.rows.len() > 8

#let rule-table(data) = {
  let count = data.heads.len()
  let wordy(x) = x > 0 and data.prose and data.rows.any(row => row.at(x).len() > 8)
  set text(0.95em)
  set table.cell(breakable: false)
  block(breakable: long-table(data), table(
    columns: range(count).map(x => if wordy(x) { 1fr } else { auto }),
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
    bold(data.optional) + aside(" an optional rule")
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

// No line ends between a number and its unit.
#let with-units(body) = {
  show regex("−?[\d.,]*[\d½] (CP|kg|g|m)\b"): box
  body
}

// A passage, with its standing in the margin.
#let annotated(data, sticky) = block(
  spacing: 3.2mm,
  sticky: sticky,
  breakable: data.layout == "words" or long-table(data),
  grid(columns: (1fr, 24mm), column-gutter: 6mm, passages.at(data.layout)(data), {
    aside(data.at("standing", default: ""))
    if data.at("house", default: false) { linebreak() + rubric(size: 9pt)[House rule] }
  }),
)

// A rule stays with its table or example, and a chapter's opening line with what it opens.
#let rules-of(topic) = for (n, data) in topic.passages.enumerate() {
  let next = topic.passages.at(n + 1, default: (layout: none)).layout
  let leads = topic.title == "" or next in ("table", "example")
  annotated(data, leads and data.layout != "table")
}

// It may run over the page between its tables, since whole ones leave a fifth of each page empty.
#let template(data) = {
  let (_, prices) = data.ledgers.last()
  let whole(body, ..more) = block(breakable: false, ..more, body)
  whole(above: 9mm, sticky: true, pictured(data, size: 30mm, {
    heading(level: 2, data.name)
    [#metadata(data.name) <begun>]
    par(emph(data.subtitle) + h(1.2em) + run-in(data.details))
    plaques(data)
  }))
  let about = if data.description != "" { prose(data.description) } + trait-notes(data.traits)
  if about != none { block(sticky: data.traits.len() < 4 and not lengthy(data.description), about) }
  block(breakable: data.attacks.rows.len() + data.armor.pieces.len() > 8, arms(data))
  block(breakable: data.abilities.pairs.len() > 24, abreast("Abilities", data.abilities))
  let figures = data.ledgers.slice(0, -1).map(array.last).join()
  whole(sticky: true, abreast("An untrained member", (pairs: figures, spare: 0)))
  let terms = prices.map(((label, price)) => label + ": " + price).join("; ")
  par(caps[Price ] + with-units(small(terms + ".")) + [#metadata(none) <ended>])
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

#let trait((name, figures, words)) = block(above: 6mm, breakable: lengthy(words), {
  set text(10.5pt)
  block(sticky: true, below: 1.8mm, rubric(name) + h(1em) + emph(figures))
  pad(right: 30mm, prose(words))
})

#let lesson((n, (title, words))) = block(above: 6mm, breakable: false, grid(
  columns: (14mm, 1fr),
  scale(200%, reflow: true, die(calc.rem(n, 6) + 1, true)),
  block(below: 2.4mm, rubric(size: 14pt, title)) + par(text(11pt, words)),
))

#let chapter(data) = {
  heading(data.name)
  if "prose" in data { markdown(data.prose) }
  data.at("lessons", default: ()).enumerate().map(lesson).join()
  for topic in data.at("topics", default: ()) {
    set text(10.5pt)
    if topic.title != "" { heading(level: 2, topic.title) }
    with-units(rules-of(topic))
  }
  data.at("templates", default: ()).map(template).join()
  data.at("traits", default: ()).map(trait).join()
  data.at("entries", default: ()).map(entry).join()
  if data.at("key", default: "") != "" { block(sticky: true, aside(data.key)) }
  for table in data.at("tables", default: ()) { block(above: 7mm, listing(table)) }
}

// Each chapter with its page, and its sections run in beneath it.
#let contents() = {
  let page-of(it) = str(it.location().page())
  let groups = ()
  for it in query(heading.where(outlined: true)) {
    if it.level == 1 { groups.push((it,)) } else { groups.at(-1).push(it) }
  }
  heading(outlined: false)[Contents]
  for (first, ..sections) in groups {
    let dots = box(width: 1fr, inset: (x: 2mm), repeat(small[.], gap: 3pt))
    let title = bold(size: 12pt, first.body + dots + page-of(first))
    block(above: 5mm, below: 2.4mm, sticky: sections != (), link(first.location(), title))
    let section(it) = link(it.location(), box(it.body + [~] + text(fill: accent, page-of(it))))
    let line = sections.map(section).join(h(1em, weak: true) + " ")
    if sections != () { pad(left: 5mm, right: 10mm, text(10pt, line)) }
  }
}

// One flow, so that no chapter leaves the rest of its page empty.
#let book(part) = {
  let foot = context {
    let begun = query(heading.where(level: 1).before(here()))
    running-foot((name: begun.last().body, game: part.game), true)
  }
  let head = context {
    let (begun, ended) = (<begun>, <ended>).map(mark => query(selector(mark).before(here())))
    if begun.len() > ended.len() { aside(begun.last().value + ", continued") }
  }
  set page(margin: (x: 19mm, top: 20mm, bottom: 22mm))
  set page(header: head, header-ascent: 3mm, footer: foot, footer-descent: 7mm)
  show heading: set block(sticky: true)
  show heading.where(level: 1): it => block(above: 14mm, below: 7mm, {
    bold(size: 26pt, it.body) + double-rule
  })
  show heading.where(level: 2): it => block(above: 7mm, below: 3.4mm, rubric(size: 14pt, it.body))
  show heading.where(level: 3): it => block(above: 6mm, below: 3mm, bold(size: 12pt, it.body))
  show heading.where(level: 4): it => block(above: 5mm, below: 3mm, {
    text(11.5pt, weight: "regular", style: "italic", it.body)
  })
  if part.chapters.len() > 1 {
    context {
      let share = measure(contents(), width: page.width - 38mm).height / (page.height - 42mm)
      contents()
      if 0.65 < share and share < 1 { pagebreak() }
    }
  }
  part.chapters.map(chapter).join()
}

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
