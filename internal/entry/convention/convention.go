// Package convention names what our referee and an entry share beyond the
// class's protocol. It imports nothing, so that an entry can use these names
// without carrying the code that runs entries.
package convention

// The environment variables that the referee gives an entry.
const (
	SeedVariable     = "BATTLESHIP_SEED"     // its seed for this game
	OpponentVariable = "BATTLESHIP_OPPONENT" // its opponent's name, if scouting is allowed
	MemoryVariable   = "BATTLESHIP_MEMORY"   // a folder that lasts between games, if scouting is allowed
)

// WarningPrefix starts a line on standard error by which one of our bots reports
// trouble that it plays through, such as a damaged dossier or an illegal shot.
// The referee passes such a line on to the user.
const WarningPrefix = "battleship: playing on, but "
