package player

import "time"

// The time limits of the rules.
const (
	DefaultMoveTime  = 5 * time.Second
	DefaultStartTime = 10 * time.Second
)

// Options are the terms on which entries run. A zero time means the default.
type Options struct {
	MoveTime, StartTime time.Duration
	Unconfined          bool
}

// SeedVariable holds an entry's seed for one game: see EntrySeed.
const SeedVariable = "BATTLESHIP_SEED"

// What a referee that allows scouting tells an entry.
const (
	OpponentVariable = "BATTLESHIP_OPPONENT"
	MemoryVariable   = "BATTLESHIP_MEMORY"
)

// WarningPrefix starts the line on standard error by which our own entry says
// that it plays without something that it was given.
const WarningPrefix = "battleship: playing on, but "

// SettingsFile is the file in which an entry can say how to build it and talk to it.
const SettingsFile = "entry.toml"
