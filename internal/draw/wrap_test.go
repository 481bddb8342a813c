package draw

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWrappingKeepsFlagsAndShipsWhole(t *testing.T) {
	for length := 60; length < 80; length++ {
		text := strings.Repeat("x", length) + " --games 11-15 would tell"
		wrapped := Wrap(text)
		assert.Equal(t, strings.Fields(text), strings.Fields(wrapped))
		for line := range strings.SplitSeq(wrapped, "\n") {
			assert.Less(t, Width(line), 80)
		}
	}
}
