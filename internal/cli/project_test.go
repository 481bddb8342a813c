package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
)

func eachCommand(command *cobra.Command, visit func(*cobra.Command)) {
	visit(command)
	for _, sub := range command.Commands() {
		eachCommand(sub, visit)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	eachCommand(newRoot(), func(command *cobra.Command) {
		assert.Contains(t, command.Example, command.CommandPath())
	})
}

func TestAFlagTakesTheSameKindOfValueEverywhere(t *testing.T) {
	kinds := map[string]string{}
	eachCommand(newRoot(), func(command *cobra.Command) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			// Some commands take several where others take one.
			kind := strings.TrimSuffix(strings.TrimSuffix(flag.Value.Type(), "Slice"), "Array")
			if earlier, ok := kinds[flag.Name]; ok {
				assert.Equal(t, earlier, kind, "%s --%s", command.CommandPath(), flag.Name)
			}
			kinds[flag.Name] = kind
		})
	})
}
