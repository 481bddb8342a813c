package cli

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class"
)

type acceptFlags struct {
	acceptance class.Acceptance
	options    class.Options
	nobody     bool
	asJSON     bool
}

func newAcceptCommand() *cobra.Command {
	var flags acceptFlags
	cmd := &cobra.Command{
		Use:   "accept OUT STUDENT [PATH...]",
		Short: "Judge a student's held, late or unmatched work",
		Long: `Take the files, folders or archives at PATH as a student's entry in the tournament
in OUT, in place of any other. STUDENT is a name, an ID, a login or an email address.

With no PATH, let the student's late work play. Then, and with --penalty, a student
who also handed in a program in time gets the better of the two grades.

The work plays the field, and those games change nobody else's grade. The reason
and a copy of the files are stored in OUT.

While any work matches nobody, absent students have no grade. With --nobody and no
STUDENT, say that the rest of that work is no student's.`,
		Example: `  battleship accept week1 4101 --why "extension until Wednesday"
  battleship accept week1 "Ada Lovelace" "week1/held/Ada Lovelace" --why "pasted into the email"
  battleship accept week1 4101 --penalty 10 --why "a day late"
  battleship accept week1 4101 --undo
  battleship accept week1 --nobody`,
		Args: func(cmd *cobra.Command, args []string) error {
			if flags.nobody {
				return takes(1, 1, "only a results folder with --nobody")(cmd, args)
			}
			return takes(2, math.MaxInt, "a results folder, a student (put a name with spaces in quotes), and the files to judge, if any")(cmd, args)
		},
		RunE: flags.run,
	}
	set := cmd.Flags()
	set.StringVar(&flags.acceptance.Why, "why", "", "the reason, a `TEXT` that is stored with the results")
	set.Func("penalty", "take `N` points off this work", setPoints(&flags.acceptance.Penalty))
	set.BoolVar(&flags.acceptance.Undo, "undo", false, "withdraw the work that was accepted for the student")
	set.BoolVar(&flags.nobody, "nobody", false, "say that the work which still matches nobody is no student's")
	set.BoolVar(&flags.options.Unconfined, "unconfined", false, "let entries use your files and the network, as for tournament")
	addWithinFlag(cmd, &flags.options)
	addJSONFlag(cmd, &flags.asJSON)
	cmd.MarkFlagsMutuallyExclusive("penalty", "undo")
	cmd.MarkFlagsMutuallyExclusive("penalty", "nobody")
	return cmd
}

func (f *acceptFlags) run(cmd *cobra.Command, args []string) error {
	observer := newWeekObserver(cmd, func(r results) error { return r.showChanges(cmd, f.asJSON) })
	a := f.acceptance
	if f.nobody {
		return withResumeAdvice(observer.follow(func(ctx context.Context) (class.Outcome, error) { return class.Dismiss(ctx, args[0], a.Undo, observer) }))
	}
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
	return withResumeAdvice(observer.follow(func(ctx context.Context) (class.Outcome, error) { return class.Accept(ctx, f.options, a, observer) }))
}
