// What is drawn on cards, on a screen and on paper. From `export default` on this is JSON, which Python reads too.
// paths: each symbol, in a square of 100. strokes: the parts of the figures.
// pips: for each number, the heights of the pips in the two outer columns and in the middle one, from -1 to 1.
// rows: how many pips stand in each row, where a text has taken half of the card.
// prettier-ignore
export default {
  "paths": {
    "hearts": "M50 96C38 76 4 58 4 30 4 15 15 5 28 5c10 0 18 6 22 17C54 11 62 5 72 5c13 0 24 10 24 25 0 28-34 46-46 66z",
    "diamonds": "M50 0Q67 28 89 50 67 72 50 100 33 72 11 50 33 28 50 0z",
    "spades": "M50 1C40 20 6 37 6 60c0 12 9 20 20 20 9 0 16-4 20-11-1 13-5 22-14 29h36c-9-7-13-16-14-29 4 7 11 11 20 11 11 0 20-8 20-20C94 37 60 20 50 1z",
    "clubs": "M50 2a22 22 0 0 0-15 38A22 22 0 1 0 46 66c-1 15-5 25-14 32h36c-9-7-13-17-14-32A22 22 0 1 0 65 40 22 22 0 0 0 50 2z",
    "circle": "M50 7a43 43 0 1 0 0 86 43 43 0 0 0 0-86z",
    "ring": "M50 5a45 45 0 1 0 0 90 45 45 0 0 0 0-90zm0 21a24 24 0 1 1 0 48 24 24 0 0 1 0-48z",
    "triangle": "M50 5 98 89H2z",
    "square": "M11 11h78v78H11z",
    "lozenge": "M50 3 97 50 50 97 3 50z",
    "hexagon": "M50 2 92 26v48L50 98 8 74V26z",
    "star": "M50 2 63 35l36 2-28 23 9 35-30-20-30 20 9-35L1 37l36-2z",
    "drop": "M50 1C62 24 84 41 84 64a34 34 0 0 1-68 0C16 41 38 24 50 1z",
    "moon": "M56 4a46 46 0 1 0 39 64A38 38 0 0 1 56 4z",
    "cross": "M35 5h30v30h30v30H65v30H35V65H5V35h30z",
    "leaf": "M94 6C40 2 8 26 13 72l-9 17 7 7 17-9C74 92 98 60 94 6zM26 74l34-42 3 3z",
    "flower": "M29 29a21 21 0 1 1 42 0 21 21 0 1 1 0 42 21 21 0 1 1-42 0 21 21 0 1 1 0-42z"
  },
  "pips": {
    "2": [[], [-1, 1]],
    "3": [[], [-1, 0, 1]],
    "4": [[-1, 1], []],
    "5": [[-1, 1], [0]],
    "6": [[-1, 0, 1], []],
    "7": [[-1, 0, 1], [-0.5]],
    "8": [[-1, 0, 1], [-0.5, 0.5]],
    "9": [[-1, -0.3333, 0.3333, 1], [0]],
    "10": [[-1, -0.3333, 0.3333, 1], [-0.6667, 0.6667]]
  },
  "rows": {
    "2": [2],
    "3": [1, 2],
    "4": [2, 2],
    "5": [2, 1, 2],
    "6": [3, 3],
    "7": [2, 3, 2],
    "8": [3, 2, 3],
    "9": [3, 3, 3],
    "10": [3, 4, 3]
  },
  "strokes": {
    "shoulders": [
      ["path", {"d": "M2 33c0-6 6-8 12-9.5h8C28 25 34 27 34 33z"}],
      ["path", {"class": "gold", "d": "m10 24.6 3-1 5 7 5-7 3 1L20.5 33h-5z"}]
    ],
    "K": [
      ["path", {"class": "dark", "d": "M11 13c-2 5-2 9 0 12h14c2-3 2-7 0-12z"}],
      ["path", {"class": "skin", "d": "M13 12h10v7a5 5 0 0 1-10 0z"}],
      ["path", {"class": "dark", "d": "M13 18.5q2.5 1 5-.6 2.5 1.6 5 .6 0 6-5 9-5-3-5-9z"}],
      ["path", {"class": "skin", "d": "M16.4 20.4h3.2q-1.6 1.6-3.2 0z"}],
      ["path", {"class": "gold", "d": "M12 12.5 10 4.5l4.5 3.5L18 2.5 21.5 8 26 4.5l-2 8z"}],
      ["circle", {"cx": "18", "cy": "9.6", "r": "1.1"}],
      ["circle", {"class": "dark", "cx": "15.8", "cy": "16", "r": "0.65"}],
      ["circle", {"class": "dark", "cx": "20.2", "cy": "16", "r": "0.65"}]
    ],
    "Q": [
      ["path", {"class": "dark", "d": "M18 8c-8 0-7 9-9 15 1 3 4 3 9 3s8 0 9-3c-2-6-1-15-9-15z"}],
      ["path", {"class": "skin", "d": "M18 11.5c1 2 3 3 4.6 3.4 .4 4-1 6-2.8 7V24l2.2 1-4 3-4-3 2.2-1v-2.1c-1.8-1-3.2-3-2.8-7C15 14.5 17 13.5 18 11.5z"}],
      ["path", {"d": "M16.5 19.4q1.5-.8 3 0-1.5 1.7-3 0z"}],
      ["path", {"class": "gold", "d": "M13 11 11.5 6q3 2.5 4 1L18 4l2.5 3q1 1.5 4-1L23 11q-5-2-10 0z"}],
      ["circle", {"cx": "11.4", "cy": "5.4", "r": "1"}],
      ["circle", {"cx": "18", "cy": "3.3", "r": "1"}],
      ["circle", {"cx": "24.6", "cy": "5.4", "r": "1"}],
      ["circle", {"class": "dark", "cx": "15.8", "cy": "16", "r": "0.65"}],
      ["circle", {"class": "dark", "cx": "20.2", "cy": "16", "r": "0.65"}]
    ],
    "J": [
      ["path", {"class": "gold", "d": "M12 12c-1 4-2 7-1 9.5h14c1-2.5 0-5.5-1-9.5z"}],
      ["path", {"class": "skin", "d": "M13.3 12h9.4v5.5q0 3.5-2.7 4.7V25h-4v-2.8q-2.7-1.2-2.7-4.7z"}],
      ["path", {"class": "line", "d": "M16.6 19.6q1.4 .9 2.8 0"}],
      ["path", {"class": "gold", "d": "M21 9c1-4 4-6.5 9-6.5C29 7 26 9 21 10z"}],
      ["path", {"d": "M11.5 12C8 8 14 5.5 19 6s8 3 5.5 6z"}],
      ["path", {"class": "dark", "d": "M11.5 11h13v2h-13z"}],
      ["circle", {"class": "dark", "cx": "15.8", "cy": "16", "r": "0.65"}],
      ["circle", {"class": "dark", "cx": "20.2", "cy": "16", "r": "0.65"}]
    ],
    "frame": [
      ["rect", {"class": "frame", "x": "0.3", "y": "0.3", "width": "35.4", "height": "65.4", "rx": "2"}]
    ],
    "belt": [
      ["path", {"class": "gold", "d": "M2 32.3h32v1.4H2z"}]
    ],
    "jester": [
      ["path", {"d": "m18 22 11 4-5 1.5 1 5-4.5-2.5L18 35l-2.5-5-4.5 2.5 1-5L7 26z"}],
      ["path", {"class": "skin", "d": "M12.5 15h11v5.5a5.5 5.5 0 0 1-11 0z"}],
      ["path", {"class": "gold", "d": "M14 15c-1-6 1-10 4-12.5C21 5 23 9 22 15z"}],
      ["path", {"d": "M12 16C11 12 7 10 3 13 4 5 15 4 18 16zm12 0c1-4 5-6 9-3C32 5 21 4 18 16z"}],
      ["path", {"class": "dark", "d": "M11.8 14.6h12.4v2H11.8z"}],
      ["path", {"class": "line", "d": "M15 21.5q3 3.5 6 0"}],
      ["circle", {"class": "dark", "cx": "15.8", "cy": "19", "r": "0.65"}],
      ["circle", {"class": "dark", "cx": "20.2", "cy": "19", "r": "0.65"}],
      ["circle", {"class": "gold", "cx": "3", "cy": "14.3", "r": "1.6"}],
      ["circle", {"class": "gold", "cx": "18", "cy": "2.2", "r": "1.6"}],
      ["circle", {"class": "gold", "cx": "33", "cy": "14.3", "r": "1.6"}]
    ],
    "rosette": [
      ["circle", {"class": "ground", "cx": "50", "cy": "50", "r": "48"}],
      ["path", {"d": "M50 12q11 16 0 31-11-15 0-31z", "transform": "rotate(0 50 50)"}],
      ["path", {"d": "M50 12q11 16 0 31-11-15 0-31z", "transform": "rotate(45 50 50)"}],
      ["path", {"d": "M50 12q11 16 0 31-11-15 0-31z", "transform": "rotate(90 50 50)"}],
      ["path", {"d": "M50 12q11 16 0 31-11-15 0-31z", "transform": "rotate(135 50 50)"}],
      ["path", {"d": "M50 12q11 16 0 31-11-15 0-31z", "transform": "rotate(180 50 50)"}],
      ["path", {"d": "M50 12q11 16 0 31-11-15 0-31z", "transform": "rotate(225 50 50)"}],
      ["path", {"d": "M50 12q11 16 0 31-11-15 0-31z", "transform": "rotate(270 50 50)"}],
      ["path", {"d": "M50 12q11 16 0 31-11-15 0-31z", "transform": "rotate(315 50 50)"}]
    ]
  }
};
