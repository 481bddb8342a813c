package answer

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"battleship/protocol"
)

// clean returns a line as a person would see it, without the blanks around it.
func clean(line []byte) []byte {
	line = bytes.TrimSpace(line)
	for _, b := range line {
		if b < ' ' || b > '~' {
			return bytes.TrimSpace(bytes.Map(visible, []byte(ansi.Strip(strings.ToValidUTF8(string(line), "")))))
		}
	}
	return line
}

func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsGraphic(r):
		return r
	}
	return -1
}

// A candidate is a line that could be an answer: an optional label, and then a
// number that ends the line.
type candidate struct {
	code   protocol.Code
	digits int
	spaced bool   // written as three separate digits
	tag    string // the letters of the label's last phrase
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// parse reads a clean line. It runs on every row of every board, so it turns
// most lines away by their last few bytes.
func parse(line []byte) (c candidate, ok bool) {
	if point := len(bytes.TrimRight(line, "0")) - 1; point > 0 && line[point] == '.' && isDigit(line[point-1]) {
		line = line[:point] // 145.000000
	}
	label := bytes.TrimRight(line, "0123456789")
	number := line[len(label):]
	if len(number) == 0 || len(number) > 3 {
		return c, false
	}
	if len(number) == 1 {
		if rest, first, second, ok := twoDigitsBefore(label); ok {
			label, number, c.spaced = rest, []byte{first, second, number[0]}, true
		}
	}
	if !isLabel(label) {
		return c, false
	}
	c.code, c.digits, c.tag = codeOf(number), len(number), tagOf(label)
	return c, true
}

// twoDigitsBefore takes two digits, each with blanks or commas after it, off the end of text.
func twoDigitsBefore(text []byte) (rest []byte, first, second byte, ok bool) {
	var digits [2]byte
	for i := range digits {
		end := len(bytes.TrimRight(text, " ,"))
		if end == 0 || end == len(text) || !isDigit(text[end-1]) {
			return nil, 0, 0, false
		}
		digits[i], text = text[end-1], text[:end-1]
	}
	return text, digits[1], digits[0], true
}

// codeOf reads one to three digits.
func codeOf(digits []byte) protocol.Code {
	if string(digits) == "9" {
		return protocol.GameOver
	}
	var code protocol.Code
	for _, digit := range digits {
		code = code*10 + protocol.Code(digit-'0')
	}
	return code
}

const phraseEnds = ":=>?!)]"

func isLabel(label []byte) bool {
	text := bytes.TrimRight(label, " ")
	if len(text) == 0 {
		return true
	}
	last, _ := utf8.DecodeLastRune(text)
	if strings.ContainsRune(phraseEnds, last) {
		return !isBoardRow(text)
	}
	last, _ = utf8.DecodeLastRune(bytes.TrimRight(text, ".,;"))
	return unicode.IsLetter(last) && len(text) < len(label) && !isBoardRow(text)
}

func isBoardRow(text []byte) bool {
	const fewestCells = 6
	cells := 0
	for field := range bytes.FieldsSeq(text) {
		if utf8.RuneCount(field) == 1 {
			cells++
		}
	}
	return cells >= fewestCells
}

func tagOf(label []byte) string {
	var phrase []rune
	ended := false
	for _, r := range string(label) {
		switch {
		case strings.ContainsRune(phraseEnds+".,;", r):
			ended = true
		case unicode.IsLetter(r):
			if ended {
				phrase, ended = phrase[:0], false
			}
			phrase = append(phrase, unicode.ToLower(r))
		}
	}
	return string(phrase)
}
