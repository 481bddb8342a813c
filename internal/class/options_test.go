package class

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry/player"
)

func TestOptionsComeBeforeTheEarlierLogAndThatBeforeTheFile(t *testing.T) {
	path := saved(t, "games = 8\nmove_time = '2s'\nscouting = true\nwithin = '20m'\nassignment = 'Week 1'\ndeadline = 2026-03-02T08:30:00Z")
	zip := filepath.Join(filepath.Dir(path), "submissions.zip")
	require.NoError(t, os.WriteFile(zip, nil, 0o600))
	first, err := Options{
		Source: gamelog.Source{Dir: zip}, Seed: new(uint64(0)), Scouting: new(false), Options: player.Options{MoveTime: time.Second},
	}.plan(nil)
	require.NoError(t, err)
	assert.Equal(t, gamelog.Settings{Rounds: 8, MoveTime: gamelog.Duration(time.Second), StartTime: gamelog.Duration(10 * time.Second)}, first.header.Settings)
	assert.Equal(t, 20*time.Minute, first.within)
	assert.Equal(t, "2026-03-02T08:30:00Z", first.header.Deadline.Format(time.RFC3339))

	earlier := first.header
	earlier.Rounds, earlier.Wanted = 2, 8
	require.NoError(t, os.WriteFile(path, []byte("games = 50\nassignment = 'Week 2'\ntitle = 'New'\n[grading]\nbase = 1"), 0o600))
	resumed, err := Options{}.plan(&earlier)
	require.NoError(t, err)
	want := first.header
	want.Title, want.Grading.Base = "New", 1
	assert.Equal(t, want, resumed.header)
	assert.Zero(t, resumed.within, "a time limit is for one run")
	assert.NoError(t, mismatch(resumed.header, earlier))
}

func TestTheScheduleDoesNotTellWhoseAnAliasIs(t *testing.T) {
	var records []gamelog.Entry
	for i := range 20 {
		records = append(records, gamelog.Entry{Name: strconv.Itoa(i), Fingerprint: "same"})
	}
	assert.True(t, slices.IsSorted(scheduleOrder(records, 1, nil)))

	records[0].Alias = "Brisk Otter"
	order := scheduleOrder(records, 1, nil)
	assert.False(t, slices.IsSorted(order))
	assert.NotEqual(t, order, scheduleOrder(records, 2, nil))
	records[0].Alias = "Calm Heron"
	assert.Equal(t, order, scheduleOrder(records, 1, nil), "shards on machines with other aliases agree")
	assert.True(t, slices.IsSorted(scheduleOrder(records, 1, &gamelog.Header{Entries: records})), "resuming keeps the games' numbers")
}

func TestTimesAreRounded(t *testing.T) {
	for d, text := range map[time.Duration]string{
		30 * time.Microsecond: "<0.1 ms", 1250 * time.Microsecond: "1.2 ms", 101 * time.Millisecond: "101 ms",
		71 * time.Second: "71 s", 16 * time.Minute: "16 min", 21 * time.Hour: "21 h",
	} {
		assert.Equal(t, text, Roughly(d))
	}
}
