package tournament

import (
	"context"
	"iter"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Run calls play for each game, up to jobs of them at once, and passes each
// result to done as its game ends, one call at a time.
//
// The first error, or the end of ctx, cancels the games in progress and starts
// no more. Run returns it once they have all returned. After done has failed it
// is not called again.
func Run[Result any](ctx context.Context, games iter.Seq[Game], jobs int,
	play func(context.Context, Game) (Result, error), done func(Result) error,
) error {
	group, running := errgroup.WithContext(ctx)
	queue := make(chan Game)
	var (
		oneAtATime sync.Mutex
		doneErr    error
	)
	finish := func(result Result) error {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		if doneErr == nil {
			doneErr = done(result)
		}
		return doneErr
	}
	for range max(jobs, 1) {
		group.Go(func() error {
			for game := range queue {
				result, err := play(running, game)
				if err == nil {
					err = finish(result)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		defer close(queue)
		for game := range games {
			if running.Err() != nil {
				return running.Err()
			}
			select {
			case queue <- game:
			case <-running.Done():
				return running.Err()
			}
		}
		return nil
	})
	return group.Wait()
}
