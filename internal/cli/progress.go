package cli

import (
	"fmt"
	"io"
	"sync/atomic"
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
	return newBar(cmd, label, total, decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left"))
}

func newBar(cmd *cobra.Command, label string, total int, timeLeft ...decor.Decorator) progress {
	if !draw.IsTerminal(cmd.ErrOrStderr()) || total == 0 {
		return progress{}
	}
	screen := mpb.New(mpb.WithOutput(cmd.ErrOrStderr()), mpb.WithWidth(40))
	bar, _ := screen.Add(int64(total), mpb.BarStyle().Build(), mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(label), decor.CountersNoUnit(" %d/%d")),
		mpb.AppendDecorators(timeLeft...))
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

// The first outlook waits until the entries have been timed. A build says how it is going after buildNewsAfter.
const (
	firstOutlookAfter = 10 * time.Second
	outlookEvery      = 30 * time.Second
	buildNewsAfter    = 50 * time.Second
)

// A phaseDisplay shows the phases of a match or a tournament as bars. It also says, in
// a pipe too, when a long run will end, and says so again if that moves by much.
type phaseDisplay struct {
	cmd *cobra.Command

	phase class.Phase
	shown progress
	left  atomic.Int64 // a time.Duration, which the bar reads from its own goroutine
	// nextNews is the earliest time for another remark, and announced the end that the last one gave.
	nextNews, announced time.Time
}

// Remark prints lines above the bar.
func (d *phaseDisplay) Remark(lines ...string) {
	var out io.Writer = d.shown.screen
	if d.shown.screen == nil {
		out = d.cmd.ErrOrStderr()
	}
	for _, line := range lines {
		fmt.Fprintln(out, draw.Safe(line))
	}
}

// Progress moves the bar, or replaces it if a new phase has begun.
func (d *phaseDisplay) Progress(p class.Progress) {
	d.left.Store(int64(p.Left))
	if p.Phase != d.phase {
		d.begin(p)
	}
	if d.shown.bar != nil {
		d.shown.bar.SetCurrent(int64(p.Done))
	}
	now := time.Now()
	switch {
	case now.Before(d.nextNews):
	case p.Phase == class.Building && p.Done < p.Total:
		d.nextNews = now.Add(time.Minute)
		d.Remark(fmt.Sprintf("Built %d of %d entries. The games begin in about %s.", p.Done, p.Total, class.Roughly(p.Left)))
	case p.Outlook != nil:
		d.nextNews = now.Add(outlookEvery)
		d.announce(p.Outlook, now)
	}
}

func (d *phaseDisplay) begin(p class.Progress) {
	d.end()
	d.phase = p.Phase
	d.shown = newBar(d.cmd, string(p.Phase), p.Total, decor.Any(func(decor.Statistics) string {
		if left := time.Duration(d.left.Load()); left > 0 {
			return left.Round(time.Second).String() + " left"
		}
		return ""
	}))
	d.nextNews = time.Now().Add(firstOutlookAfter)
	if p.Phase == class.Building {
		d.nextNews = time.Now().Add(buildNewsAfter)
	}
}

func (d *phaseDisplay) announce(outlook *class.Outlook, now time.Time) {
	ends := now.Add(outlook.Left)
	if outlook.Left < firstOutlookAfter/2 || ends.Sub(d.announced).Abs() < max(outlook.Left/4, time.Minute) {
		return
	}
	d.announced = ends
	d.Remark(outlook.Lines(now)...)
}

// end removes the bar.
func (d *phaseDisplay) end() {
	d.shown.end()
	d.shown = progress{}
}
