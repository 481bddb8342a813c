//go:build unix

package web

import (
	"bytes"
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"battleship/internal/ui/web/lobby"
)

// BenchmarkLobbyChange reports the CPU time that a new game costs a full
// server: 1,000 people, 500 games and 1,500 pages on the lobby. The pages'
// reading is in the same process, and so in the figure.
func BenchmarkLobbyChange(b *testing.B) {
	limits := lobby.Defaults()
	url, _ := serve(b, lobby.New(b.Context(), limits), "0")
	caller, tokens := newClient(url), make([]string, limits.People)
	for i := range tokens {
		tokens[i] = caller.mustPost(b, "people", "name", fmt.Sprint("Student ", i))
	}
	for i := range limits.Games {
		caller.token = tokens[i]
		path := "games/" + caller.mustPost(b, "games", "bot", "random")
		caller.mustPost(b, path+"/fleet", "fleet", sampleFleet)
		caller.mustPost(b, path+"/resign", "", "")
	}
	sockets := make([]*websocket.Conn, limits.Watchers)
	for i := range sockets {
		caller.token = tokens[i%len(tokens)]
		sockets[i] = caller.follow(b, "lobby")
		sockets[i].SetReadLimit(-1)
	}
	var message bytes.Buffer
	changes := 0
	change := func() {
		changes++
		caller.token = tokens[changes%len(tokens)]
		id := []byte(caller.mustPost(b, "games", "bot", "random"))
		for _, socket := range sockets {
			for message.Reset(); !bytes.Contains(message.Bytes(), id); {
				_, reader, err := socket.Reader(b.Context())
				require.NoError(b, err)
				message.Reset()
				_, err = message.ReadFrom(reader)
				require.NoError(b, err)
			}
		}
	}
	change() // takes the updates that the pages' own arrival caused
	before := cpuTime(b)
	for b.Loop() {
		change()
	}
	b.ReportMetric((cpuTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/change")
	b.ReportMetric(float64(message.Len()), "B/page")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
