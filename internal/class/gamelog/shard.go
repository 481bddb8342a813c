package gamelog

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Shard is every Count-th game of a schedule, from game Index on. The zero
// Shard is the whole schedule. It is written as I/N.
type Shard struct{ Index, Count int }

// Has reports whether a game is in the shard.
func (s Shard) Has(number int) bool { return s.Count == 0 || (number-1)%s.Count == s.Index-1 }

// String returns I/N, which is 1/1 for the whole schedule.
func (s Shard) String() string { return fmt.Sprintf("%d/%d", max(s.Index, 1), max(s.Count, 1)) }

// MarshalText implements encoding.TextMarshaler.
func (s Shard) MarshalText() ([]byte, error) {
	if s.Count == 0 {
		return nil, nil
	}
	return []byte(s.String()), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("give I/N with I from 1 to N, as in 2/4")
	}
	*s = Shard{index, count}
	return nil
}
