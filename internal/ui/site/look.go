package site

import _ "embed" // for the two files

// CSS is the base stylesheet: colours for light and dark, type, cards, tables,
// controls, and the board with its marks.
//
//go:embed look.css
var CSS string

// JS is the script that all pages share. It defines makeBoard and drawShips.
//
//go:embed look.js
var JS string
