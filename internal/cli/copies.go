package cli

import (
	"github.com/spf13/cobra"

	"battleship/internal/class"
)

func newCopiesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "copies FOLDER...",
		Short: "List the pairs of programs that share most",
		Long: `Compare the programs in results folders, downloads or plain folders of entries,
across weeks too. Other names, constants, comments and order do not hide a copy.

What the starters and the guides supply is left out, and so is what much of the
class shares. A student's own earlier work is no copy. It builds and runs nothing,
and changes no grade.`,
		Example: `  battleship copies week1
  battleship copies week1 week2 last-year --json`,
		Args: takes(1, -1, "one or more results folders, or folders of entries"),
		RunE: func(cmd *cobra.Command, args []string) error {
			evidence, err := class.Compare(args)
			if err != nil {
				return err
			}
			return printResult(cmd, evidence, asJSON)
		},
	}
	addJSONFlag(cmd, &asJSON)
	return cmd
}
