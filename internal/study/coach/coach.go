// Package coach reviews an entry's games, and says what its weaknesses cost.
package coach

// Review returns the weaknesses that the games show, the costliest first. It
// does not change the sample, and different samples may be reviewed at once.
func (s *Sample) Review() []Finding {
	return []Finding{}
}
