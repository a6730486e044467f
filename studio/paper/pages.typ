// The rulebook and the playtest sheet, as print.css draws them.
#import "letters.typ": *

#let rule = 0.5pt + luma(170)
#let small(words) = text(8pt, font: sans, fill: faded, words)

#let part(each) = if each.form == "heading" {
  heading(level: 2, directed(each.text, {
    if each.lead != "" { text(fill: bronze, each.lead) + h(0.5em) }
    each.text
  }))
} else if each.form == "prose" {
  led(each)
} else if each.form == "item" {
  directed(each.lead + each.text, grid(columns: (1.1em, 1fr), text(fill: bronze, sym.bullet), led(each)))
} else if each.form == "entry" {
  set block(spacing: 0.3em)
  directed(each.lead, par(hanging-indent: 1.1em, text(8.5pt)[
    #strong(each.lead) #text(7pt, font: sans, fill: faded, each.cells.join()) #each.text
  ]))
} else if each.form == "question" {
  block(breakable: each.text.len() > 1000, below: 3mm, {
    led(each)
    for _ in range(each.lines) { block(width: 100%, height: 7mm, spacing: 0pt, stroke: (bottom: rule)) }
  })
} else if each.form == "blanks" {
  let blanks = each.cells.map(small)
  grid(columns: (1fr,) * blanks.len(), column-gutter: 5mm, inset: (top: 3.5mm, bottom: 1mm), stroke: (bottom: rule), ..blanks)
} else {
  table(
    columns: (1fr,) * each.cells.len(),
    rows: (auto, 7.5mm),
    inset: 1.5mm,
    stroke: (_, row) => if row > 0 { rule },
    ..each.cells.map(small),
    ..([],) * each.cells.len() * each.lines,
  )
}

#let leaf(given) = page(margin: (x: 16mm, y: 15mm), {
  set text(10pt, font: serif, fill: dark, top-edge: 1em, bottom-edge: -0.25em)
  set par(leading: 0.1em)
  set block(spacing: 0.5em)
  show heading.where(level: 1): set text(26pt)
  show heading.where(level: 2): it => block(above: 1.1em, below: 0.35em, sticky: true, text(12pt, it.body))
  block(width: 100%, stroke: (bottom: 0.5mm + gold), inset: (bottom: 3mm), below: 4mm, align(center, {
    show heading: set block(below: 1mm)
    heading(given.title)
    if given.subtitle != "" { block(text(12pt, style: "italic", given.subtitle)) }
    if given.facts != "" { block(text(tracking: 0.06em, small(upper(given.facts)))) }
  }))
  if given.introduction != "" { block(below: 5mm, directed(given.introduction, text(11pt, given.introduction))) }
  let body = given.parts.map(part).join()
  if not given.in_columns { body } else {
    context {
      // Typst fills one column before the next, so a rulebook of less than a page is given just half of its length.
      let width = (page.width - 32mm - 8mm) / 2
      let half = measure(block(width: width, body)).height / 2 + 16mm
      let fits = here().position().y + half < page.height - 15mm
      block(height: if fits { half } else { auto }, columns(2, gutter: 8mm, body))
    }
  }
})
