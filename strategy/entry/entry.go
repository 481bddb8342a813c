// Package entry runs your own targeter and placer as a complete entry for the class.
package entry

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"

	"battleship/board"
	"battleship/internal/entry/convention"
	"battleship/internal/ui/piped"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// Main plays one game, and is all that a program's main function needs to call.
// It reads codes on standard input, writes its own on standard output, and shows
// both boards on standard error before each turn, as the class's rules ask.
//
// If the targeter chooses a cell that is off the board or already tried, the bot
// fires at a random untried cell and says so on standard error.
//
// The random numbers come from the variable BATTLESHIP_SEED, which the referee
// sets so that a game can be played again. Without it they are unpredictable.
//
// Main returns when the game or the input ends. It exits with status 2 if the
// placer gives no fleet, or if the disk that it writes to is full.
func Main(targeter strategy.Targeter, placer placement.Placer) {
	seed, err := strconv.ParseUint(os.Getenv(convention.SeedVariable), 10, 64)
	if err != nil {
		seed = rand.Uint64()
	}
	bot := strategy.NewBot(targeter, placer, seed)
	if bot.Situation().Fleet == (board.Fleet{}) {
		fmt.Fprintln(os.Stderr, "battleship: the placer returned an empty fleet: check the error from board.NewFleet or board.ParseFleet")
		os.Exit(2)
	}
	piped.Main(bot, os.Stderr)
}
