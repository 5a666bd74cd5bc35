// Portraits, and the drawings that stand for species, occupations and items.
#import "style.typ": *

#let drawings = json(bytes(sys.inputs.emblems))

#let emblem(key, size, fill: accent) = pdf.artifact(image(
  bytes(drawings.at(key).replace("currentColor", fill.to-hex())),
  format: "svg",
  width: size,
  height: size,
  fit: "contain",
))

#let roundel(key, size, rim: white) = box(
  width: size,
  height: size,
  radius: 50%,
  fill: accent,
  stroke: size / 20 + rim,
  align(center + horizon, emblem(key, 0.66 * size, fill: white)),
)

// The whole picture, in a frame of its own shape. Only an SVG can take an address.
#let portrait(address, pixels, size, frame: firm) = {
  let (width, height) = pixels
  let shape = "width='" + str(width) + "' height='" + str(height) + "'"
  box(stroke: frame, inset: 2pt, image(
    bytes(
      "<svg xmlns='http://www.w3.org/2000/svg' " + shape + ">"
        + "<image " + shape + " href='" + address + "'/></svg>",
    ),
    format: "svg",
    width: (size - 4pt) * width / calc.max(width, height),
    alt: "Portrait",
  ))
}

// With no silhouette, the frame is left for a pencil.
#let silhouette(key, size) = box(
  width: size,
  height: size,
  radius: size / 20,
  stroke: firm,
  fill: if key != "" { tint },
  if key != "" { align(center + horizon, emblem(key, 0.84 * size)) },
)

#let picture(part, size, badge: 30%) = box({
  if "portrait" in part { portrait(part.portrait, part.portrait_size, size) } else {
    silhouette(part.silhouette, size)
  }
  if part.badge != "" {
    let across = badge * size
    place(bottom + right, dx: across / 6, dy: across / 6, roundel(part.badge, across))
  }
})

#let pictured(part, head, size: 38mm) = grid(
  columns: (auto, 1fr),
  column-gutter: size / 7,
  align: bottom,
  picture(part, size), head,
)
