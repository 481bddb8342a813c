package cli

import (
	"errors"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/intake"
)

type acceptFlags struct {
	acceptance intake.Acceptance
	options    class.Options
	asJSON     bool
}

func newAcceptCommand() *cobra.Command {
	var flags acceptFlags
	cmd := &cobra.Command{
		Use:   "accept OUT STUDENT [PATH...]",
		Short: "Judge a student's held, late or unmatched work",
		Long: `Take the files, folders or archives at PATH as a student's entry in the tournament
in OUT. With no PATH, take the student's late work, with no penalty. STUDENT is a
name, an ID, a login or an email address.

The command builds the entry, plays only its games, writes the results again and
lists the grades that changed. It stores the reason and a copy of the files in
OUT, so the decision holds through tournament --resume, report and season.

Run it from the folder in which the tournament was started, since it reads the
download again.`,
		Example: `  battleship accept week1 4101 --why "extension until Wednesday"
  battleship accept week1 "Ada Lovelace" "week1/held/Ada Lovelace" --why "pasted into the email"
  battleship accept week1 4101 --undo`,
		Args: takes(2, math.MaxInt, "a results folder, a student (put a name with spaces in quotes), and the files to judge, if any"),
		RunE: flags.run,
	}
	set := cmd.Flags()
	set.StringVar(&flags.acceptance.Why, "why", "", "the reason, a `TEXT` that is stored with the results")
	set.BoolVar(&flags.acceptance.Undo, "undo", false, "withdraw the work that was accepted for the student")
	set.BoolVar(&flags.options.Unconfined, "unconfined", false, "give this if the tournament was played with --unconfined")
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *acceptFlags) run(cmd *cobra.Command, args []string) error {
	a := f.acceptance
	a.Student = args[1]
	a.Paths = args[2:]
	a.Why = strings.TrimSpace(a.Why)
	switch {
	case a.Undo && len(a.Paths) > 0:
		return errors.New("--undo takes no files: give only the results folder and the student")
	case !a.Undo && a.Why == "":
		return errors.New(`give the reason with --why, such as --why "extension until Wednesday"`)
	}
	f.options.Out = args[0]
	f.options.Accept = &a
	return playTournament(cmd, f.options, "", f.asJSON)
}
