package sandbox

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// An Exit is how a program ended.
type Exit struct {
	Status int
	// How says what happened if the program did not end by itself, as in "was
	// killed by a signal".
	How string
}

// Failed reports whether the program ended with anything but status 0.
func (e Exit) Failed() bool { return e != Exit{} }

// String completes a sentence that starts with "it".
func (e Exit) String() string {
	if e.How != "" {
		return e.How
	}
	return fmt.Sprintf("ended with status %d", e.Status)
}

func failedStart(err error) Exit {
	return Exit{How: "could not be started (" + err.Error() + ")"}
}

// The causes of a crash, in the same words on every system.
const (
	badAccess     = "a bad memory access: look for an array index out of range"
	badArithmetic = "an arithmetic error: look for a division by zero"
	aborted       = "it aborted: look for an uncaught exception or an overrun array"
)

// ErrEndedFromOutside is the error for a program that was killed through no
// fault of its own: at a shutdown, by hand, along with its supervisor, or by
// the system for lack of memory. What it was doing should be done again.
var ErrEndedFromOutside = errors.New("a program was ended from outside the referee")

// Retry calls run again for as long as it fails with ErrEndedFromOutside, within
// reason. A Pool charges a program that keeps ending itself well before that.
func Retry(ctx context.Context, run func() error) error {
	const maxTries = 30
	for try := 1; ; try++ {
		err := run()
		switch {
		case !errors.Is(err, ErrEndedFromOutside):
			return err
		case try == maxTries:
			return fmt.Errorf("%w, in each of %d tries", err, maxTries)
		}
		// The pause lets a signal that is meant for the caller too arrive, and memory come free.
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Duration(try) * Tick):
		}
	}
}

// maxOutsideEndings is how often one command may seem to be ended from outside.
// Each game has its own seed, and so its own command. Chance does not strike one
// game so often, but a program that fakes it must not stop a tournament.
const maxOutsideEndings = 6

// outsideEndings counts, for each command, the endings that seemed to come from
// outside but that the program could have arranged.
type outsideEndings struct {
	mu     sync.Mutex
	counts map[string]int
}

// excuse returns ErrEndedFromOutside, or nil if the ending is to be the program's fault.
func (o *outsideEndings) excuse(command Command, exit Exit) error {
	key := fmt.Sprint(command.Path, command.Args, command.Env)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.counts == nil {
		o.counts = map[string]int{}
	}
	o.counts[key]++
	if o.counts[key] > maxOutsideEndings {
		return nil
	}
	return fmt.Errorf("%w: it %s", ErrEndedFromOutside, exit)
}
