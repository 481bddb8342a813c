package draw

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Grouped returns a number with commas between its thousands, as in "1,500".
func Grouped[N int | int64 | uint64](n N) string {
	return message.NewPrinter(language.English).Sprintf("%d", n)
}

// Plural returns a count and a regular noun, as in "1 cell" or "1,500 cells".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(n) + " " + noun
}
