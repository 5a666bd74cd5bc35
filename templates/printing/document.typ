// Every PDF. The data comes as JSON and is only ever set as text, never evaluated.
#import "style.typ": book-style, running-foot
#import "sheet.typ": character, tables, template
#import "mat.typ": mat
#import "cards.typ": cards
#import "book.typ": back-page, book, cover

#let data = json(bytes(sys.inputs.data))
#let layouts = (
  character: character,
  template: template,
  tables: tables,
  mat: mat,
  cards: cards,
  back-page: back-page,
  cover: cover,
  book: book,
)

#set document(title: data.title, date: none)
#set page(paper: (a4: "a4", letter: "us-letter").at(data.paper))
#show: book-style

#for part in data.parts {
  pagebreak(weak: true, to: if part.at("new_leaf", default: false) { "odd" })
  set page(footer: running-foot(part, data.numbered))
  // Each player takes away their own pages.
  if part.layout == "character" { counter(page).update(1) }
  layouts.at(part.layout)(part)
}
