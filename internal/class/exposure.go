package class

import (
	"fmt"

	"battleship/internal/class/record"
	"battleship/internal/entry"
)

// People know their own programs, but nobody has read a class's. So where programs
// cannot be confined, those of a download run only if the user says so.

func cannotConfine(warning string) error {
	return fmt.Errorf("the class's programs are not run here: %s. That puts the grades and all your other work at risk.\n"+
		"Use a Linux with Landlock, which may be WSL2 or a container. Or, if you trust every entry, add --unconfined", warning)
}

func isFromDownload(week *record.Week, program int) bool {
	return !week.Submissions[week.Programs[program].Submission].Visitor
}

// refuseExposure returns an error if the week has a program that may not run on this machine.
func (o Options) refuseExposure(week *record.Week) error {
	for program := range week.Programs {
		if isFromDownload(week, program) {
			return o.requireConfinement()
		}
	}
	return nil
}

// requireConfinement returns an error unless entries can be confined, or need not be.
func (o Options) requireConfinement() error {
	runner, err := entry.NewRunner(o.Options)
	if err != nil {
		return err
	}
	defer runner.Close()
	if warning := runner.Warning(); warning != "" {
		return cannotConfine(warning)
	}
	return nil
}
