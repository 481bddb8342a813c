package cli

import (
	"github.com/spf13/cobra"

	"battleship/strategy"
)

// addCompletions adds the completion command, and completes strategies' names wherever a flag takes one.
func addCompletions(root *cobra.Command) {
	for _, command := range append(root.Commands(), root) {
		completeNames(command, "target", strategy.Targeters())
		completeNames(command, "place", strategy.Placers())
	}
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(battleship completion bash)"
	for _, shell := range completion.Commands() {
		shell.Example = "  battleship completion " + shell.Name()
	}
}

func completeNames[Strategy any](command *cobra.Command, flag string, table []strategy.Listing[Strategy]) {
	if command.Flags().Lookup(flag) == nil {
		return
	}
	var names []cobra.Completion
	for _, row := range table {
		names = append(names, cobra.CompletionWithDesc(row.Name, row.Summary))
	}
	// This fails only for a flag that is missing or already has completions.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}
