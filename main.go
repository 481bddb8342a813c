// Command battleship is a tournament entry, a referee and an opponent for the
// class's 9x9 Battleship game.
package main

import (
	"os"

	"battleship/internal/cli"
)

func main() { os.Exit(cli.Main()) }
