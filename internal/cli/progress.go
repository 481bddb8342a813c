package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"battleship/internal/class"
	"battleship/internal/draw"
)

// A progress is a bar on standard error, if that is a terminal. The zero
// progress shows nothing. It is safe for concurrent use.
type progress struct {
	screen *mpb.Progress
	bar    *mpb.Bar
}

// newProgress returns a bar for steps that each take about as long.
func newProgress(cmd *cobra.Command, label string, total int) progress {
	return newBar(cmd, label, total, decor.AverageETA(decor.ET_STYLE_GO))
}

func newBar(cmd *cobra.Command, label string, total int, timeLeft decor.Decorator) progress {
	if !draw.IsTerminal(cmd.ErrOrStderr()) || total == 0 {
		return progress{}
	}
	screen := mpb.New(mpb.WithOutput(cmd.ErrOrStderr()), mpb.WithWidth(40))
	bar, _ := screen.Add(int64(total), mpb.BarStyle().Build(), mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(label), decor.CountersNoUnit(" %d/%d")),
		mpb.AppendDecorators(timeLeft, decor.Name(" left")))
	return progress{screen, bar}
}

func (p progress) step() {
	if p.bar != nil {
		p.bar.Increment()
	}
}

// end removes the bar, full or not.
func (p progress) end() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.screen.Wait()
	}
}

// remarkLater calls lines after a first wait and then at intervals, until stop
// is called, and prints what it returns above the bar.
func (p progress) remarkLater(cmd *cobra.Command, first, every time.Duration, lines func() []string) (stop func()) {
	var out io.Writer = p.screen
	if p.screen == nil {
		out = cmd.ErrOrStderr()
	}
	var remarking sync.WaitGroup
	stopped := make(chan struct{})
	remarking.Go(func() {
		for wait := first; ; wait = every {
			select {
			case <-time.After(wait):
			case <-stopped:
				return
			}
			for _, line := range lines() {
				fmt.Fprintln(out, draw.Safe(line))
			}
		}
	})
	return func() {
		close(stopped)
		remarking.Wait()
	}
}

// The first outlook waits for the entries to be timed, and comes within the command's first minute if it can.
const (
	firstOutlookAfter = 10 * time.Second
	firstOutlookBy    = 50 * time.Second
	outlookEvery      = 30 * time.Second
)

// longRun is nearly all the time that the rule sheet leaves between the deadline and the class.
const longRun = 25 * time.Minute

// A pendingGames is a match or a tournament that has begun.
type pendingGames interface {
	Pending() int
	Outlook() class.Outlook
}

// showGames shows a bar for the games of a command that began at a time. It also
// says, in a pipe too, when they will end, and again if that moves by much. If
// they will take long it adds any advice.
func showGames(cmd *cobra.Command, games pendingGames, began time.Time, advice ...string) (step, end func()) {
	bar := newBar(cmd, "playing", games.Pending(), decor.Any(func(decor.Statistics) string {
		return games.Outlook().Left.Round(time.Second).String()
	}))
	var announced time.Time
	first := max(min(firstOutlookAfter, firstOutlookBy-time.Since(began)), firstOutlookAfter/3)
	stop := bar.remarkLater(cmd, first, outlookEvery, func() []string {
		outlook, now := games.Outlook(), time.Now()
		ends := now.Add(outlook.Left)
		if outlook.Left < firstOutlookAfter/2 || ends.Sub(announced).Abs() < max(outlook.Left/4, time.Minute) {
			return nil
		}
		announced = ends
		if outlook.Left > longRun {
			return append(outlook.Lines(now), advice...)
		}
		return outlook.Lines(now)
	})
	return bar.step, func() {
		stop()
		bar.end()
	}
}
