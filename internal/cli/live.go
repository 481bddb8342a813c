package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"battleship/internal/class/record"
	"battleship/internal/draw"
	"battleship/internal/ui/report"
	"battleship/internal/ui/site"
)

// A liveServer serves the page of --serve. With no address it serves nothing.
type liveServer struct {
	live   report.Live
	stop   context.CancelFunc
	served chan error
}

func startLiveServer(cmd *cobra.Command, addr string) (*liveServer, error) {
	s := &liveServer{}
	if addr == "" {
		return s, nil
	}
	site, err := site.Listen(addr)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(cmd.Context())
	s.stop = stop
	s.served = make(chan error, 1)
	go func() { s.served <- site.Serve(ctx, s.live.Handler()) }()
	remark(cmd, "Watch at "+strings.Join(site.URLs(), " or "))
	return s, nil
}

// close keeps the final standings up until Ctrl-C if a person is there, and
// otherwise just long enough for open pages to fetch them.
func (s *liveServer) close(ctx context.Context, cmd *cobra.Command) error {
	if s.stop == nil {
		return nil
	}
	s.live.End()
	switch {
	case ctx.Err() == nil && draw.IsTerminal(cmd.InOrStdin()) && draw.IsTerminal(cmd.OutOrStdout()):
		remark(cmd, "The final standings stay on the live page until you press Ctrl-C.")
		<-ctx.Done()
	case s.live.IsWatched():
		time.Sleep(3 * report.PollEvery)
	}
	s.stop()
	return <-s.served
}

// rerun shows the week in a folder on the live page.
func rerun(cmd *cobra.Command, dir, addr string) error {
	week, err := record.Load(dir)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	server, err := startLiveServer(cmd, addr)
	if err != nil {
		return err
	}
	return errors.Join(server.live.Rerun(ctx, week), server.close(ctx, cmd))
}
