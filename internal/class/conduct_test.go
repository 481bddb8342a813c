package class

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

func TestOnlyAnEntryThatKeepsTimingOutIsNoLongerRun(t *testing.T) {
	for games, excluded := range map[string]bool{
		"TT": false, "TTT": true, "T.T.T.T.": false, "T.T.T.T.T": true,
		strings.Repeat(".", 1000) + "TTT": true,
		strings.Repeat("T.........", 100): false,
	} {
		var c conduct
		for _, game := range games {
			c.begin()
			c.end(map[rune]ending{'T': timedOut, '.': inTime}[game])
		}
		assert.Equal(t, excluded, c.isExcluded(), "%.20s", games)
	}
}

func TestAFewTimeOutsAmongOverlappedGamesAreNotInARow(t *testing.T) {
	for timeouts, excluded := range map[int]bool{10: false, 30: true} {
		var c conduct
		for range 100 {
			c.begin()
		}
		for range timeouts {
			c.end(timedOut)
		}
		assert.Equal(t, excluded, c.isExcluded(), timeouts)
	}
}

func TestOnlyTheFirstFaultsKeepTheirEvidence(t *testing.T) {
	s := entrant{fault: gamelog.NewFault(&referee.Foul{Fault: referee.Build, Reason: "it does not compile:\nline 3:\x1b[31m oops"}, 0, "")}
	for range faultsWithEvidence {
		assert.Equal(t, &gamelog.Fault{Kind: referee.Build, Reason: "it does not compile", Evidence: "line 3: oops"}, s.charge(*s.forfeit(), false))
	}
	assert.Empty(t, s.charge(*s.forfeit(), false).Evidence)
	assert.NotEmpty(t, s.charge(*s.forfeit(), true).Evidence, "games that do not count for it use none of the room")
	assert.Len(t, gamelog.NewFault(&referee.Foul{Fault: referee.Flood}, 1, strings.Repeat("x", 1<<20)).Evidence, 8<<10)
}

func TestAnyNameMakesOneFolder(t *testing.T) {
	for name, folder := range map[string]string{"zoë_2": "zoë_2", "..": "%2E%2E", "hunt/edge": "hunt%2Fedge", "a%2F": "a%252F"} {
		assert.Equal(t, folder, folderName(name))
	}
}
