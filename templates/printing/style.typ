// One palette and one type scale. Colour never carries meaning alone.
#let ink = rgb("#1d1a17")
#let accent = rgb("#8f2620")
#let muted = rgb("#57504a")
#let tint = rgb("#f4eee3")
#let shade = rgb("#d9cfbf")
#let hairline = 0.4pt + rgb("#a39a8e")
#let firm = 0.8pt + accent
#let dashed = (paint: muted, thickness: 0.5pt, dash: "dashed")
#let pencil-line = 6.6mm
#let row-inset = 3.1pt

#let small = text.with(size: 8.5pt, fill: muted)
#let aside = text.with(size: 8.5pt, fill: muted, style: "italic")
#let bold = text.with(weight: "semibold")
#let caps = text.with(size: 9pt, fill: muted, features: ("smcp", "c2sc"), tracking: 0.3pt)
#let rubric = caps.with(size: 11.5pt, fill: accent, weight: "semibold", tracking: 0.5pt)

// A word too long for its column breaks after a hyphen, or failing that anywhere.
#let loosened(word) = {
  let pieces = word.matches(regex("[^-‐–—/]*[-‐–—/]+|[^-‐–—/]+")).map(each => each.text.clusters())
  let piece(letters) = if letters.len() < 20 { letters.join() } else {
    let loose = letters.chunks(4).map(array.join).join(box())
    // A box moves whole to the next line, and only wraps if that is too short as well.
    if letters.len() < 50 { box(loose) } else { loose }
  }
  pieces.map(piece).join(box())
}

// The mark that direction.py puts before each line that runs right to left.
#let rtl-mark = "\u{2067}"

// Someone's paragraphs, each from its own side.
#let prose(words, style: text) = if rtl-mark not in words { par(style(words)) } else {
  block(width: 100%, for line in words.split("\n") {
    set text(dir: if line.starts-with(rtl-mark) { rtl } else { ltr })
    set par(spacing: 0.55em)
    align(start, par(style(if line == "" { sym.space.nobreak } else { line })))
  })
}

#let book-style(body) = {
  set page(margin: (x: 14mm, top: 13mm, bottom: 17mm), footer-descent: 4mm)
  set text(font: "Libertinus Serif", size: 9.5pt, fill: ink, number-width: "tabular")
  set par(leading: 0.55em, spacing: 0.8em)
  set block(spacing: 3.8mm)
  // The scripts left out have no spaces, and typst knows where they break.
  show regex("[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{20,}"): run => loosened(run.text)
  body
}

#let running-foot(part, numbered) = grid(
  columns: (1fr, auto),
  column-gutter: 6mm,
  small(bold(part.name) + if part.game != "" { " · " + part.game }),
  if numbered { context small[Page #counter(page).display()] },
)

#let double-rule = block(above: 2.6mm, stack(
  spacing: 1.8pt,
  line(length: 100%, stroke: 1.4pt + accent),
  line(length: 100%, stroke: 0.4pt + accent),
))

#let ornament = box(stack(
  dir: ltr,
  spacing: 3mm,
  ..(line(length: 22mm, stroke: firm), rotate(45deg, square(size: 2mm, fill: accent)))
    .map(align.with(horizon)),
  align(horizon, line(length: 22mm, stroke: firm)),
))

#let section(title) = block(
  width: 100%,
  sticky: true,
  below: 1.4mm,
  inset: (y: row-inset),
  stroke: (bottom: firm),
  rubric(title),
)

// Text that may be too tall to keep on one page.
#let lengthy(words) = words.len() + 100 * words.matches("\n").len() > 900

// A size for text that has to stay in its place, however long it is.
#let fitted(words, size, room) = {
  size * calc.clamp(room / calc.max(1, words.clusters().len()), 0.5, 1)
}
