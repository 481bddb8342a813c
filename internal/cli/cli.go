// Package cli is the command line: one file a command, each reading flags and
// calling the package that does the work.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"battleship/internal/entry/sandbox"
)

// The exit statuses.
const (
	statusOK          = 0
	statusFault       = 1   // check found a fault in the entry
	statusError       = 2   // bad usage or input, or the program itself failed
	statusInterrupted = 130 // stopped by Ctrl-C
)

const exitStatusHelp = `

Exit status: 0 if all went well, entries' faults in a match or a tournament
included; 1 if check found a fault; 2 for bad usage, bad input or a failure of
this program; 130 after Ctrl-C.`

// An exitStatus ends a command that has already printed its own message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command that the process's arguments name and returns its exit status.
func Main() int {
	sandbox.ServeIfSupervisor()
	// A double click on Windows plays a game, and does not just print a notice.
	cobra.MousetrapHelpText = ""
	err := newRoot().Execute()
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if errors.Is(err, context.Canceled) {
		return statusInterrupted
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "battleship:", err)
		return statusError
	}
	return statusOK
}

func newRoot() *cobra.Command {
	root := newEntryCommand()
	root.Version = versionLine()
	root.Long += exitStatusHelp
	root.SilenceUsage = true
	root.SilenceErrors = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w: see %s --help", err, cmd.CommandPath())
	})

	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Playing:", []*cobra.Command{newPlayCommand(), newServeCommand(), newAnalyzeCommand()}},
		{"Writing an entry:", []*cobra.Command{newInitCommand(), newCheckCommand(), newMatchCommand()}},
		{"Running a class:", []*cobra.Command{
			newHandoutCommand(), newTournamentCommand(), newAcceptCommand(), newReportCommand(), newGradeCommand(), newCopiesCommand(), newSeasonCommand(), newReplayCommand(),
		}},
		{"Making a stronger bot:", []*cobra.Command{newStrategiesCommand(), newBenchCommand(), newScoutCommand(), newPackCommand()}},
		{"Land games:", []*cobra.Command{newRegimentsCommand(), newSkirmishCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	addCompletions(root)
	return root
}
