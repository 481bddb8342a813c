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

// SettingsFile is the file in which an entry can say how to build it and talk to it.
const SettingsFile = "entry.toml"
