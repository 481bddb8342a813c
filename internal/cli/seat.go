package cli

import (
	"context"
	"fmt"

	"battleship/internal/entry"
	"battleship/internal/entry/player"
)

// prepareArgument builds the entry that a PLAYER argument names, and returns
// it with its name. It plays for as long as the runner is open.
func prepareArgument(ctx context.Context, runner *entry.Runner, argument string) (string, *player.Program, error) {
	e, err := entry.Parse(argument)
	if err != nil {
		return "", nil, err
	}
	program, err := runner.Prepare(ctx, e)
	if err != nil {
		return "", nil, fmt.Errorf("%q cannot play: %w", e.Name, err)
	}
	return e.Name, program, nil
}
