package placement

import (
	_ "embed" // for the tables

	"battleship/internal/engine/belief"
)

//go:generate go run ../../internal/cmd/train fleets -rounds 70 -games 1200 -slope 1.2 -out hidden.txt
//go:generate go run ../../internal/cmd/train fleets -rounds 70 -games 1200 -slope 1.4 -common 0.845 -out champion.txt

var (
	//go:embed hidden.txt
	hiddenTable string
	//go:embed champion.txt
	championTable string

	hidden   = belief.Trained(hiddenTable)
	champion = belief.Trained(championTable)
)

// Hidden returns the placer that lasts longest against a shooter who knows its habit.
func Hidden() Placer { return hidden() }

// Champion returns the placer that gives up a little of Hidden's safety to last
// longer against the shooters that people write.
func Champion() Placer { return champion() }
