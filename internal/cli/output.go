package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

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

// A progress is a bar on standard error, if that is a terminal. The zero
// progress shows nothing. It is safe for concurrent use.
type progress struct {
	screen *mpb.Progress
	bar    *mpb.Bar
}

func newProgress(cmd *cobra.Command, label string, total int) progress {
	if !draw.IsTerminal(cmd.ErrOrStderr()) || total == 0 {
		return progress{}
	}
	screen := mpb.New(mpb.WithOutput(cmd.ErrOrStderr()), mpb.WithWidth(40))
	bar, _ := screen.Add(int64(total), mpb.BarStyle().Build(), mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(label), decor.CountersNoUnit(" %d/%d")),
		mpb.AppendDecorators(decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")))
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
