package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"battleship/board"
	"battleship/internal/entry/builtin"
	"battleship/internal/entry/convention"
	"battleship/internal/study/pack"
	"battleship/internal/study/scout"
	"battleship/internal/ui/console"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// botFlags choose the bot that plays in the entry and in play.
type botFlags struct {
	player   builtin.Player
	fleet    fleetFlag
	seed     seedFlag
	scouting scout.Sources
}

func (f *botFlags) addTo(cmd *cobra.Command) {
	addPlayerFlags(cmd, &f.player)
	cmd.Flags().Var(&f.fleet, "fleet", "fix the bot's fleet by its ships' end cells, as in "+sampleFleet)
	f.seed.addTo(cmd)
	cmd.Flags().StringVar(&f.scouting.Dossier, "dossier", "", "`FILE` of rivals' habits to play with (see battleship scout)")
	cmd.Flags().StringVar(&f.scouting.Learn, "learn", "", "dossier `FILE` to play with and to add this game to")
	cmd.Flags().StringVar(&f.scouting.Opponent, "opponent", "", "`NAME` of the rival in the dossier (default: recognise it)")
}

// addPlayerFlags adds --target and --place, which choose a built-in player.
func addPlayerFlags(cmd *cobra.Command, player *builtin.Player) {
	*player = builtin.Default()
	cmd.Flags().StringVar(&player.Target, "target", player.Target, "`NAME` of the bot's way to choose shots (see battleship strategies)")
	cmd.Flags().StringVar(&player.Place, "place", player.Place, "`NAME` of the bot's way to hide its fleet")
}

// contender returns the bot that the flags ask for.
func (f *botFlags) contender(cmd *cobra.Command) (console.Contender, error) {
	if _, _, err := f.player.Parts(); err != nil {
		return console.Contender{}, err
	}
	var fixed placement.Placer
	if f.fleet.Fleet != (board.Fleet{}) {
		if cmd.Flags().Changed("place") {
			return console.Contender{}, errors.New("--fleet and --place both choose the fleet: give only one")
		}
		fixed = placement.Fixed(f.fleet.Fleet)
	}
	warn := func(err error) { remark(cmd, convention.WarningPrefix+err.Error()) }
	packed, err := pack.Carried(pack.OwnBinary())
	// A referee may hide our own file from us, and most binaries carry nothing.
	if _, hidden := errors.AsType[*fs.PathError](err); err != nil && !hidden {
		warn(err)
	}
	player := f.player
	if !cmd.Flags().Changed("target") {
		player.Target = packed.Player.Target
	}
	if !cmd.Flags().Changed("place") {
		player.Place = packed.Player.Place
	}
	sources := f.scouting
	sources.Carried = packed.Dossier
	known := sources.Open(player, fixed, warn)
	return console.Contender{
		New:      func() *strategy.Bot { return known.NewBot(player, fixed, f.seed.value()) },
		Answered: known.Record,
	}, nil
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
