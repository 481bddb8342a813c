package player

import "time"

// The default time limits.
const (
	DefaultMoveTime  = 5 * time.Second
	DefaultStartTime = 10 * time.Second
)

// Options say how entries are run. A zero time means the default.
type Options struct {
	MoveTime   time.Duration // for each answer after the first
	StartTime  time.Duration // to start and give the first answer
	Unconfined bool
}

// The environment variables that an entry is given.
const (
	SeedVariable     = "BATTLESHIP_SEED"     // its seed for this game: see EntrySeed
	OpponentVariable = "BATTLESHIP_OPPONENT" // its opponent's name, if scouting is allowed
	MemoryVariable   = "BATTLESHIP_MEMORY"   // a folder that lasts between games, if scouting is allowed
)

// WarningPrefix starts the line on standard error by which our own entry says
// that it could not use something that it was given, such as a dossier.
const WarningPrefix = "battleship: playing on, but "

// SettingsFile is the file in which an entry can say how to build it and talk to it.
const SettingsFile = "entry.toml"
