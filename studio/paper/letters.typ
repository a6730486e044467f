// The fonts of print.css. Libertinus comes with Typst, and any font of the computer stands in for a letter that these lack.
#let sans = ("Noto Sans", "Segoe UI", "Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans", "Libertinus Serif")
#let serif = ("Iowan Old Style", "Palatino Linotype", "Palatino", "Georgia", "Noto Serif", "Libertinus Serif", "DejaVu Serif")

// The colours of face.css.
#let data = json("printout.json")
#let (dark, faded, bronze, gold, navy) = ("dark", "faded", "bronze", "gold", "navy").map(name => rgb(data.colours.at(name)))

// A paragraph runs the way of its first letter.
#let directed(words, body) = {
  let first = words.find(regex("\p{L}"))
  let is-leftward = first != none and first.contains(regex("[\p{Arabic}\p{Hebrew}]"))
  set text(dir: if is-leftward { rtl } else { ltr })
  block(width: 100%, align(start, body))
}

#let led(part, ink: none) = directed(part.lead + part.text, {
  text(weight: "bold", ..if ink != none { (fill: ink) }, part.lead)
  part.text
})
