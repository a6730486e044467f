// The cards, as face.css and print.css draw them. `u` is a hundredth of a card's width.
#import "letters.typ": *

#let (W, H) = data.layout.card.map(side => side * 1mm)
#let bleed = data.layout.bleed * 1mm
#let u = W / 100
#let room = data.room.pairs().map(((name, length)) => (name, length * u)).to-dict()

#let colours(given) = given.pairs().map(((name, value)) => (name, rgb(value))).to-dict()
#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let sized(given, ..style) = text(size: given.size * u, ..style, given.text)
#let centred(width, height, body, ..style) = block(width: width, height: height, ..style, align(center + horizon, body))
#let art(card, width, height, ..style) = block(width: width, height: height, clip: true, ..style, image(
  card.art,
  width: width,
  height: height,
  fit: if card.is_picture or card.design == "own" { "cover" } else { "contain" },
))

// The sizes allow for wide fonts. Should one be wider still, this keeps the text on the card.
#let fitted(size, width, height, body) = context {
  let at-size(size) = block(width: width, text(size: size, body))
  let size = size
  while measure(at-size(size)).height > height and size > 0.5pt { size *= 0.97 }
  at-size(size)
}

#let words(card, c) = stack(spacing: 0.35em, ..card.words.map(each => {
  if each.is_flavour { text(0.95em, font: serif, style: "italic", fill: faded, led(each)) } else { led(each, ink: c.ink) }
}))

#let figure(given, c, width) = centred(width, room.figure, fill: c.tint, radius: 2.5 * u, stack(
  text(top-edge: 0.85em, bottom-edge: -0.15em, box(sized(given.number, weight: "bold"))),
  box(sized(given.label)),
))

#let spine(card, c) = block(width: 16 * u, height: H - 2 * room.edge, fill: c.fill, radius: (left: 3 * u), {
  set text(fill: c.on)
  let emblem = image(card.emblem, width: 9 * u)
  if card.corner == none { place(top + center, dy: 6 * u, emblem) } else {
    let number = sized(card.corner.number, weight: "bold", fill: c.dark, top-edge: "cap-height", bottom-edge: "baseline")
    at(1.5 * u, 3 * u, centred(13 * u, 13 * u, fill: c.paper, radius: 50%, number))
    place(top + center, dy: 16.5 * u, sized(card.corner.label))
    place(bottom + center, dy: -5 * u, emblem)
  }
  let along = block(width: H - 40 * u, height: 16 * u, align(left + horizon, sized(card.spine, weight: "semibold")))
  at(0pt, if card.corner == none { 18 * u } else { 26 * u }, rotate(90deg, reflow: true, along))
})

#let own(card, c) = context {
  let (width, height, gap) = (room.body, H - 2 * room.edge - 5.5 * u, room.gap)
  let line(given, ..style) = if given.text != "" { directed(given.text, sized(given, weight: "bold", ..style)) }
  let (name, tags) = (line(card.name, font: serif), line(card.tags, fill: c.ink))
  let count = card.figures.len()
  let figures = if count > 0 {
    stack(dir: ltr, spacing: 2 * u, ..card.figures.map(each => figure(each, c, (width + 2 * u) / count - 2 * u)))
  }
  let tall(body) = if body == none { 0pt } else { measure(block(width: width, body)).height + gap }
  let free = height - tall(name) - tall(tags) - tall(figures)
  let said = if card.words.len() > 0 { fitted(card.size * u, width, free, words(card, c)) }
  let left-over = free - tall(said)
  let picture = if left-over > 8 * u { art(card, width, left-over, radius: 2.5 * u) }
  at(room.edge, room.edge, spine(card, c))
  at(23.5 * u, 7 * u, block(width: width, stack(spacing: gap, ..(name, picture, tags, said).filter(x => x != none))))
  at(23.5 * u, H - 6.5 * u - room.figure, figures)
}

#let numeral(card) = if card.is_underlined { underline(stroke: 0.07em, offset: 0.105em, evade: false, card.index) } else { card.index }

#let index(card, font, ink) = block(width: 20 * u, {
  set text(font: font, weight: "bold", fill: ink, top-edge: 0.87em, bottom-edge: -0.13em, number-type: "lining")
  set align(center)
  if card.index == "" { stack(.."JOKER".clusters().map(letter => text(11 * u, letter))) } else {
    let (size, tracking) = ((19, 0), (17.5, -0.09), (12, -0.06)).at(calc.min(card.index.len(), 3) - 1)
    stack(spacing: 1.5 * u, text(size * u, tracking: tracking * 1em, numeral(card)), image(card.emblem, width: 13 * u))
  }
})

#let panel(card, c) = at(4 * u, card.panel * u, {
  let height = H - (4 + card.panel) * u
  let ground = color.mix((c.gold, 13%), (c.paper, 87%), space: rgb)
  block(width: 92 * u, height: height, fill: ground, radius: (bottom: 3 * u), inset: (x: 4 * u), {
    place(top, dx: -4 * u, rect(width: 92 * u, height: 0.6 * u, fill: c.gold))
    align(horizon, fitted(card.size * u, room.panel, height - 5 * u, words(card, c)))
  })
})

#let standard(card, c) = {
  let (has-words, has-tags) = (card.words.len() > 0, card.tags.text != "")
  let corner = index(card, serif, c.ink)
  let right-side(usual) = if card.figures.len() > 0 { 24 } else { usual }
  at(3 * u, 4 * u, corner)
  if has-words {
    at(25 * u, 8 * u, art(card, (75 - right-side(17)) * u, (card.panel - 8) * u))
    panel(card, c)
  } else if has-tags {
    at(24 * u, 8 * u, art(card, (76 - right-side(20)) * u, H - 33 * u))
    let caption = sized(card.tags, weight: "semibold", fill: c.ink)
    at(4 * u, H - 20 * u, centred(92 * u, 16 * u, fill: c.tint, radius: 3 * u, inset: (x: 4 * u), caption))
  } else {
    at(22 * u, 14 * u, art(card, (78 - right-side(22)) * u, H - 28 * u))
    place(bottom + right, dx: -3 * u, dy: -4 * u, rotate(180deg, corner))
  }
  at(78 * u, 4 * u, stack(spacing: 2 * u, ..card.figures.map(each => figure(each, c, 18 * u))))
}

#let numbered(card, c) = {
  let has-words = card.words.len() > 0
  let (width, height) = (92 * u, H - 8 * u)
  let shade = polygon(fill: c.fill.darken(9%), (width * 0.97, 0pt), (width, 0pt), (width, height), (width * 0.03, height))
  at(4 * u, 4 * u, block(width: width, height: height, fill: c.fill, radius: 3 * u, clip: true, shade))
  let corner = index(card, sans, c.on)
  at(6 * u, 7 * u, corner)
  let (across, x, y) = if has-words { (0.58 * card.panel * u, 58 * u, (card.panel / 2 + 2) * u) } else { (58 * u, W / 2, H / 2) }
  let size = if has-words { 0.27 * card.panel } else { (42, 33, 25).at(calc.min(card.index.len(), 3) - 1) }
  let number = text(size * u, weight: "bold", fill: c.ink, top-edge: "cap-height", bottom-edge: "baseline", numeral(card))
  at(x - across / 2 - 3 * u, y - across / 2 - 3 * u, circle(width: across + 6 * u, fill: white.transparentize(70%)))
  at(x - across / 2, y - across / 2, if card.is_picture { art(card, across, across, radius: 50%) } else {
    centred(across, across, fill: c.paper, radius: 50%, number)
  })
  if has-words { panel(card, c) } else {
    place(bottom + right, dx: -6 * u, dy: -7 * u, rotate(180deg, corner))
    at(23 * u, H / 2 + 32 * u, centred(54 * u, 16 * u, sized(card.tags, weight: "semibold", fill: c.on)))
  }
}

#let blank(ground, body) = block(width: W, height: H, fill: ground, outset: bleed, {
  set text(font: sans, top-edge: 0.98em, bottom-edge: -0.27em)
  set par(leading: 0pt)
  body
})

#let front(c, body) = blank(c.paper, {
  set text(fill: c.dark)
  body
})

#let face(card) = {
  let c = colours(card.colours)
  front(c, (own: own, numbered: numbered).at(card.design, default: standard)(card, c))
}

#let reference(given) = {
  let c = colours(data.colours)
  let part(each) = if each.form != "heading" { led(each) } else {
    let heading = text(0.9em, weight: "bold", fill: bronze, tracking: 0.08em, upper(each.text))
    block(width: 100%, stroke: (bottom: 0.3 * u + gold), inset: (top: 0.25em), heading)
  }
  front(c, {
    at(4.25 * u, 4.25 * u, rect(width: 91.5 * u, height: H - 8.5 * u, radius: 3 * u, stroke: 0.5 * u + c.dark))
    let title = sized(given.title, font: serif, weight: "bold", fill: white)
    at(4 * u, 4 * u, centred(92 * u, 14 * u, fill: c.dark, radius: (top: 3 * u), inset: (x: 4 * u), title))
    at(8 * u, 20 * u, fitted(given.size * u, room.panel, H - 27 * u, stack(spacing: 0.35em, ..given.parts.map(part))))
  })
}

#let back = {
  let (width, height) = (90 * u, H - 10 * u)
  let stripe(start, lean) = place(line(start: (start, 0pt), end: (start + lean, height), stroke: 1.2 * u + navy.lighten(13%)))
  let lean = height * calc.tan(35deg)
  blank(if bleed > 0pt { navy } else { white }, {
    at(5 * u, 5 * u, block(width: width, height: height, fill: navy, radius: 3.5 * u, clip: true, {
      for step in range(-16, 17) { for way in (-1, 1) { stripe(width / 2 + step * 11 * u - way * lean / 2, way * lean) } }
    }))
    place(center + horizon, image(data.rosette, width: 48 * u))
  })
}
