package class

import (
	"fmt"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
	"battleship/internal/draw"
)

// DryRun says who would be matched to which files, and how many games there would
// be. It builds, plays and stores nothing. If Run would refuse the tournament, it
// returns that error, with as much of the text as it has.
func DryRun(o Options) (string, error) {
	var earlier *gamelog.Header
	var err error
	if o.resumes() {
		o.findEarlier()
		earlier, err = o.readEarlier()
	} else if o.Out != "" {
		err = results.RefuseTaken(o.Out)
	}
	if err != nil {
		return "", err
	}
	p, err := o.plan(earlier)
	if err != nil {
		return "", err
	}
	class, err := p.read(o.Out, earlier, true)
	if err != nil {
		return "", err
	}
	if class.Refusal != nil {
		return class.DryRun(), class.Refusal
	}
	t, err := p.enter(class, earlier)
	if err != nil {
		return class.DryRun(), err
	}
	games := draw.Plural(t.header.Scheduled(), "game")
	return class.DryRun() + fmt.Sprintf("The tournament has %s, at %s for each pairing.\n", games, draw.Grouped(t.header.Rounds)), nil
}
