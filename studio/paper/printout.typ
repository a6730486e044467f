// Everything that pdf.py has written to printout.json.
#import "cards.typ": H, W, at, back, bleed, face, reference
#import "letters.typ": data, faded, sans
#import "pages.typ": leaf

#set document(title: data.title)
#set page(width: data.layout.sheet.first() * 1mm, height: data.layout.sheet.last() * 1mm, margin: 0pt)

#let faces = data.cards.map(face)
#let (lefts, tops) = data.layout.starts

#for sheet in data.sheets {
  page({
    for (x, y, card) in sheet.slots {
      at(x * 1mm, y * 1mm, if sheet.is_back { back } else if card == none { reference(data.reference) } else { faces.at(card) })
    }
    if not sheet.is_back {
      for (x, y, _) in if bleed == 0pt { sheet.slots } else { () } {
        at(x * 1mm, y * 1mm, rect(width: W, height: H, stroke: 0.1mm + luma(190)))
      }
      for (x, y, to-x, to-y) in data.marks {
        place(line(start: (x * 1mm, y * 1mm), end: (to-x * 1mm, to-y * 1mm), stroke: 0.15mm))
      }
      for (x, note) in lefts.zip(sheet.notes) {
        at((x + 2) * 1mm, tops.last() * 1mm + H + bleed + 1.3mm, text(5.5pt, font: sans, fill: faded, note))
      }
    }
  })
}

#for given in data.pages { leaf(given) }
