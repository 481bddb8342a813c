package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/board"
	"battleship/internal/entry/builtin"
	"battleship/internal/ui/console"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// botFlags choose the bot that plays in the entry and in play.
type botFlags struct {
	player   builtin.Player
	fleet    fleetFlag
	seed     seedFlag
	scouting scoutingFlags
}

func (f *botFlags) addTo(cmd *cobra.Command) {
	f.player = builtin.Default()
	cmd.Flags().StringVar(&f.player.Target, "target", f.player.Target, "`NAME` of the bot's way to choose shots (see battleship strategies)")
	cmd.Flags().StringVar(&f.player.Place, "place", f.player.Place, "`NAME` of the bot's way to hide its fleet")
	cmd.Flags().Var(&f.fleet, "fleet", "fix the bot's fleet by its ships' end cells, as in "+sampleFleet)
	f.seed.addTo(cmd)
	f.scouting.addTo(cmd)
}

// contender returns the bot that the flags ask for.
func (f *botFlags) contender(cmd *cobra.Command) (console.Contender, error) {
	if _, err := strategy.NewTargeter(f.player.Target); err != nil {
		return console.Contender{}, err
	}
	placer, err := strategy.NewPlacer(f.player.Place)
	if err != nil {
		return console.Contender{}, err
	}
	if f.fleet.Fleet != (board.Fleet{}) {
		if cmd.Flags().Changed("place") {
			return console.Contender{}, errors.New("--fleet and --place both choose the fleet: give only one")
		}
		placer = placement.Fixed(f.fleet.Fleet)
	}
	champion := builtin.Default()
	book, answered := f.scouting.open(cmd, f.player.Target == champion.Target || f.player.Place == champion.Place)
	if book != nil && f.player.Place == champion.Place && f.fleet.Fleet == (board.Fleet{}) {
		placer = book.Placer(f.scouting.opponent)
	}
	return console.Contender{Answered: answered, New: func() *strategy.Bot {
		targeter, _ := strategy.NewTargeter(f.player.Target) // checked above
		if book != nil && f.player.Target == champion.Target {
			targeter = book.Targeter(f.scouting.opponent, targeter)
		}
		return strategy.NewBot(targeter, placer, f.seed.value())
	}}, nil
}

const sampleFleet = `"11-15 31-61 57-77 83-84 38-39"`

// A fleetFlag is a fleet given by its ships' end cells, or the zero Fleet.
type fleetFlag struct{ board.Fleet }

func (f *fleetFlag) Set(text string) (err error) {
	if f.Fleet, err = board.ParseFleet(text); err != nil {
		return fmt.Errorf("%w (a whole fleet is like %s)", err, sampleFleet)
	}
	return nil
}

func (f *fleetFlag) String() string {
	if f.Fleet == (board.Fleet{}) {
		return ""
	}
	return f.Fleet.String()
}

func (*fleetFlag) Type() string { return "SHIPS" }
