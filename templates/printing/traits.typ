// Traits and other named passages, and boxes to tick off.
#import "style.typ": *

#let tick-boxes(kind) = {
  let five(boxes) = box(baseline: 0.5mm, stack(
    dir: ltr,
    spacing: 0.6mm,
    ..boxes.map(_ => rect(width: 3mm, height: 3mm, stroke: 0.5pt + ink)),
  ))
  for boxes in kind.fives { h(1.5mm, weak: true) + " " + five(boxes) }
  if kind.more != "" { " " + aside(kind.more) }
}

#let title(data) = bold(data.name) + if data.note != "" { " " + aside(data.note) } + tick-boxes(data)
#let in-line(data) = title(data) + h(0.3em) + " " + data.words
// Words with lines or a direction of their own cannot run on from their name.
#let apart(data) = rtl-mark in data.words or "\n" in data.words

#let passage(data) = block(above: 1.8mm, below: 1.8mm, width: 100%, {
  set par(leading: 0.45em, spacing: 0.5em)
  if apart(data) {
    block(sticky: true, below: 0.5em, par(title(data)))
    pad(left: 1em, prose(data.words))
  } else { par(hanging-indent: 1em, in-line(data)) }
})

// In small type, and as far as they can in one paragraph.
#let small-passages(all) = block(above: 2.4mm, {
  set text(8.5pt)
  let short = all.filter(each => not apart(each))
  if short != () { par(leading: 0.45em, short.map(in-line).join(h(0.9em, weak: true) + " ")) }
  all.filter(apart).map(passage).join()
})
