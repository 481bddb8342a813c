package player

import (
	"crypto/sha256"
	"encoding/binary"

	"battleship/internal/entry/answer"
	"battleship/internal/entry/convention"
)

// spacingNote tells a student how the codes are written for their program.
func spacingNote(spacing answer.Spacing) string {
	ways := map[answer.Spacing]string{
		answer.Spaces: "with spaces, as 0 4 5",
		answer.Commas: "with commas, as 0,4,5",
		answer.Lines:  "on three lines",
	}
	return "it reads a code as three numbers, so it is sent them " + ways[spacing]
}

// MaxEntrySeed is a number that a plain integer holds in every language.
const MaxEntrySeed = 999_999_999

// EntrySeed returns the BATTLESHIP_SEED that goes with a Game's Seed, from 1 to MaxEntrySeed.
// It is a hash, so it tells nothing of the seed that it came from, or of any other.
func EntrySeed(seed uint64) int {
	digest := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(convention.SeedVariable), seed))
	return int(binary.BigEndian.Uint64(digest[:])%MaxEntrySeed) + 1
}
