package site

// This file holds what all the web pages share: the base stylesheet and
// the script that builds a board. Both can be served or put inline.

import _ "embed" // for the two files

// CSS is the base stylesheet: colours for light and dark, type, cards, tables,
// controls, and the board with its marks.
//
//go:embed look.css
var CSS string

// JS defines makeBoard and drawShips.
//
//go:embed look.js
var JS string
