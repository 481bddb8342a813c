package class

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/record"
	"battleship/internal/entry/player"
)

func TestOptionsComeBeforeTheFileWhichIsReadOnce(t *testing.T) {
	path := saved(t, "games = 8\nmove_time = '2s'\nscouting = true\nwithin = '20m'\nassignment = 'Week 1'\ndeadline = 2026-03-02T08:30:00Z")
	zip := filepath.Join(filepath.Dir(path), "submissions.zip")
	require.NoError(t, os.WriteFile(zip, nil, 0o600))
	options := Options{Source: gamelog.Source{Dir: zip}, Seed: new(uint64(0)), Scouting: new(false), Options: player.Options{MoveTime: time.Second}}
	first, _, err := options.newTerms()
	require.NoError(t, err)
	assert.Equal(t, gamelog.Settings{Rounds: 8, MoveTime: gamelog.Duration(time.Second), StartTime: gamelog.Duration(10 * time.Second)}, first.Settings)
	assert.Equal(t, "2026-03-02T08:30:00Z", first.Deadline.Format(time.RFC3339))

	require.NoError(t, os.WriteFile(path, []byte("games = 50\nassignment = 'Week 2'\n[grading]\nbase = 1"), 0o600))
	resumed, err := options.resumedTerms(first)
	require.NoError(t, err)
	assert.Equal(t, first, resumed)
}

func TestWhichTimeLimitHolds(t *testing.T) {
	inFile := gamelog.Terms{Within: new(gamelog.Limit(time.Hour))}
	assert.Equal(t, 25*time.Minute, Options{}.timeLimit(gamelog.Terms{}))
	assert.Equal(t, time.Hour, Options{}.timeLimit(inFile))
	assert.Zero(t, Options{Within: new(gamelog.Limit(0))}.timeLimit(inFile))
	assert.Zero(t, Options{}.timeLimit(gamelog.Terms{Shard: gamelog.Shard{Index: 1, Count: 2}}))
}

func TestTheScheduleDoesNotTellWhoseAnAliasIs(t *testing.T) {
	class := &intake.Class{Records: make([]record.Submission, 20)}
	for i := range class.Records {
		class.Programs = append(class.Programs, intake.Program{Program: record.Program{Name: strconv.Itoa(i)}})
	}
	assert.Equal(t, class.Programs, scheduleOrder(class, 1))

	class.Records[0].Alias = "Brisk Otter"
	order := scheduleOrder(class, 1)
	assert.NotEqual(t, class.Programs, order)
	assert.NotEqual(t, order, scheduleOrder(class, 2))
	class.Records[0].Alias = "Calm Heron"
	assert.Equal(t, order, scheduleOrder(class, 1), "shards on machines with other aliases agree")
}

func TestTimesAreRounded(t *testing.T) {
	for d, text := range map[time.Duration]string{
		30 * time.Microsecond: "<0.1 ms", 1250 * time.Microsecond: "1.2 ms", 101 * time.Millisecond: "101 ms",
		71 * time.Second: "71 s", 16 * time.Minute: "16 min", 21 * time.Hour: "21 h",
	} {
		assert.Equal(t, text, Roughly(d))
	}
}
