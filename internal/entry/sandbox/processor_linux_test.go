package sandbox

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

func TestOnlyProgramsStartedDuringAHoldAreKeptToItsProcessor(t *testing.T) {
	testenv.Slow(t)
	all := callersProcessors()
	for way := range ways() {
		pool := open(t, way)
		count := func(writable ...string) string {
			command := shell("nproc")
			command.Writable = writable
			output, _ := finish(t, pool, command)
			return output
		}
		// A new writable folder needs a new supervisor, which starts during the hold and outlives it.
		folder := t.TempDir()
		_, release, ok := HoldProcessor(func(int) bool { return true })
		require.True(t, ok)
		held := []string{count(), count(folder)}
		release()
		assert.Equal(t, []string{"1\n", "1\n"}, held, way)
		assert.Equal(t, fmt.Sprintln(all.Count()), count(), way)
		assert.Equal(t, fmt.Sprintln(all.Count()), count(folder), way)
	}
}

func TestOnlyAFreeProcessorIsHeld(t *testing.T) {
	all, taken := callersProcessors(), processors{}
	for range all.Count() {
		processor, release, ok := HoldProcessor(func(processor int) bool { return !taken.IsSet(processor) })
		require.True(t, ok)
		release()
		taken.Set(processor)
	}
	assert.Equal(t, all, taken)
	_, _, ok := HoldProcessor(func(processor int) bool { return !taken.IsSet(processor) })
	assert.False(t, ok)
	assert.Equal(t, all, callersProcessors())
}
