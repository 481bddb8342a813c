package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
)

// A result is what a command found. Its JSON is a contract.
type result interface{ Text(draw.Style) string }

// printResult prints a result for people, or for programs.
func printResult(cmd *cobra.Command, r result, asJSON bool) error {
	out := cmd.OutOrStdout()
	if asJSON {
		return json.NewEncoder(out).Encode(r)
	}
	_, err := io.WriteString(out, r.Text(draw.For(out)))
	return err
}

// remark tells the user something that is not the command's result.
func remark(cmd *cobra.Command, lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(cmd.ErrOrStderr(), draw.Safe(line))
	}
}
