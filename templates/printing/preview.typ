// The picture of a share link, in the colours of the site's cover. A point is a pixel.
#import "pictures.typ": *

#let (part,) = json(bytes(sys.inputs.data)).parts
#let (cover, cream, gilt) = (rgb("#35161a"), rgb("#f8efe2"), rgb("#e6bd73"))
#let (width, height) = part.size.map(pixels => pixels * 1pt)

#show: book-style
#set page(width: width, height: height, margin: 24pt, fill: cover)
#set text(fill: cream)
#set par(leading: 0.35em)

#let likeness = box({
  if "portrait" in part {
    portrait(part.portrait, part.portrait_size, 400pt, frame: 3pt + gilt)
  } else { emblem(part.silhouette, 400pt, fill: gilt) }
  if part.badge != "" {
    place(bottom + right, dx: 12pt, dy: 24pt, roundel(part.badge, 112pt, rim: gilt))
  }
})

// Words at the largest of these sizes that fits, or else cut off.
#let within(room, sizes, style, words) = layout(column => {
  let fits(size) = {
    let widths = words.split(regex("[ -]")).map(word => measure(style(size: size, word)).width)
    let height = measure(style(size: size, words), width: column.width).height
    height <= room and calc.max(..widths) <= column.width
  }
  let size = sizes.find(fits)
  if size != none { style(size: size, words) } else {
    block(height: room, clip: true, align(top, style(size: sizes.last(), words)))
  }
})

#let attribute((label, figure)) = stack(
  spacing: 14pt,
  bold(size: fitted(figure, 60pt, 3), figure),
  caps(size: 27pt, fill: gilt, label),
)

#let words = {
  set block(spacing: 28pt)
  block(rubric(size: 32pt, fill: gilt, tracking: 4pt)[Mano a Mano])
  within(160pt, (88pt, 72pt, 56pt, 42pt, 32pt), bold, part.name)
  within(72pt, (42pt, 32pt, 26pt), text.with(style: "italic"), part.subtitle)
  block(above: 36pt, line(length: 100%, stroke: 1.5pt + gilt))
  grid(
    columns: (auto,) * part.attributes.len(),
    column-gutter: 1fr,
    align: center + bottom,
    ..part.attributes.map(attribute),
  )
}

#block(width: 100%, height: 100%, stroke: 2pt + gilt, inset: (x: 48pt), grid(
  columns: (400pt, 1fr),
  rows: 100%,
  column-gutter: 52pt,
  align: (center + horizon, left + horizon),
  likeness, words,
))
