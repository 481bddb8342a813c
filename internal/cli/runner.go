package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry"
	"battleship/internal/entry/player"
)

// runnerFlags are the limits within which a command runs entries.
type runnerFlags struct{ player.Options }

func (f *runnerFlags) addTo(cmd *cobra.Command) {
	f.MoveTime, f.StartTime = player.DefaultMoveTime, player.DefaultStartTime
	cmd.Flags().Var(timeFlag{&f.MoveTime}, "move-time", "time allowed for each answer after the first")
	cmd.Flags().Var(timeFlag{&f.StartTime}, "start-time", "time allowed to start and give the first answer")
	cmd.Flags().BoolVar(&f.Unconfined, "unconfined", false, "let entries use your files and the network: only for code that you trust")
}

// open returns a runner, to be closed, and says what confinement it lacks.
func (f *runnerFlags) open(cmd *cobra.Command) (*entry.Runner, error) {
	runner, err := entry.NewRunner(f.Options)
	if err != nil {
		return nil, err
	}
	if warning := runner.Warning(); warning != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "battleship:", warning)
	}
	return runner, nil
}

// A timeFlag is a time limit.
type timeFlag struct{ limit *time.Duration }

func (f timeFlag) Set(text string) error {
	return (*gamelog.Duration)(f.limit).UnmarshalText([]byte(text))
}

func (f timeFlag) String() string { return f.limit.String() }

func (timeFlag) Type() string { return "TIME" }
