package gamelog

// A Set is a set of game numbers, at one bit a game. The zero Set is empty.
type Set struct{ words []uint64 }

// Has reports whether a number is in the set.
func (s *Set) Has(number int) bool {
	return number/64 < len(s.words) && s.words[number/64]>>(number%64)&1 != 0
}

// Add puts a number in the set, and reports whether it is new there.
func (s *Set) Add(number int) bool {
	if s.Has(number) {
		return false
	}
	s.words = append(s.words, make([]uint64, max(number/64+1-len(s.words), 0))...)
	s.words[number/64] |= 1 << (number % 64)
	return true
}
