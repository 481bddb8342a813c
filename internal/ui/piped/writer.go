package piped

import (
	"bytes"
	"io"
	"time"
)

// A timeoutWriter keeps a pipe that nobody reads from stopping the game.
// It waits for each write, so that boards and codes stay in order, until one
// takes too long. Until the reader catches up, it then queues writes, and drops
// those that do not fit.
type timeoutWriter struct {
	queue   chan queued
	last    chan struct{} // closed when all that was queued is written
	stalled bool
}

type queued struct {
	text    []byte
	written chan struct{}
}

const (
	maxQueued    = 256
	writeTimeout = 50 * time.Millisecond
	closeTimeout = 250 * time.Millisecond
)

func newTimeoutWriter(to io.Writer) *timeoutWriter {
	queue := make(chan queued, maxQueued)
	go func() {
		for next := range queue {
			_, _ = to.Write(next.text) // only for people, who may have closed it
			close(next.written)
		}
	}()
	return &timeoutWriter{queue: queue}
}

func (w *timeoutWriter) Write(text []byte) (int, error) {
	select {
	case <-w.last:
		w.stalled = false
	default:
	}
	next := queued{bytes.Clone(text), make(chan struct{})}
	select {
	case w.queue <- next:
		w.last = next.written
		if !w.stalled {
			w.stalled = !w.drained(writeTimeout)
		}
	default:
	}
	return len(text), nil
}

func (w *timeoutWriter) close() {
	close(w.queue)
	if w.stalled {
		w.drained(closeTimeout)
	}
}

func (w *timeoutWriter) drained(timeout time.Duration) bool {
	select {
	case <-w.last:
		return true
	case <-time.After(timeout):
		return false
	}
}
