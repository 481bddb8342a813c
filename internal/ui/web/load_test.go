package web

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"battleship/board"
	"battleship/internal/ui/web/lobby"
)

// BenchmarkLoad plays 200 whole games at once on loopback, each player with a
// WebSocket and a connection for moves, and thinking 100 to 300 ms a move. A
// move is timed from its request until it is answered and both players have
// the new state. The players share the server's process, and so its cores.
func BenchmarkLoad(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		times = append(times, playAtOnce(b, 200, 200*time.Millisecond)...)
	}
	slices.Sort(times)
	for unit, share := range map[string]float64{"p50-ms": 0.5, "p99-ms": 0.99, "max-ms": 1} {
		b.ReportMetric(times[int(share*float64(len(times)-1))].Seconds()*1000, unit)
	}
	b.ReportMetric(float64(len(times))/b.Elapsed().Seconds(), "moves/s")
}

func TestManyGamesAtOnce(t *testing.T) {
	const games, movesEach = 10, 2*67 - 1 // a sweep sinks the sample fleet at its 67th cell
	assert.Len(t, playAtOnce(t, games, 0), games*movesEach)
}

// playAtOnce returns the time that each move took.
func playAtOnce(t testing.TB, games int, thought time.Duration) []time.Duration {
	url, stop := serve(t, lobby.New(t.Context(), lobby.Defaults()), "0")
	defer stop()
	tables := make([]table, games)
	for i := range tables {
		players, path := pair(t, url, fmt.Sprint("Table ", i))
		tables[i] = table{path: path, players: players, sockets: [2]*websocket.Conn{players[0].follow(t, path), players[1].follow(t, path)}}
	}
	group, ctx := errgroup.WithContext(t.Context())
	for i := range tables {
		group.Go(func() error { return tables[i].play(ctx, thought) })
	}
	require.NoError(t, group.Wait())
	var times []time.Duration
	for _, table := range tables {
		times = append(times, table.times...)
	}
	return times
}

type table struct {
	path    string
	players [2]*client
	sockets [2]*websocket.Conn
	times   []time.Duration
}

func (t *table) play(ctx context.Context, thought time.Duration) error {
	turn, err := t.await(ctx, 0)
	for move := 0; err == nil && turn >= 0; move++ {
		time.Sleep(thought/2 + rand.N(thought+1))
		start := time.Now()
		if _, err = t.players[turn].post(t.path+"/shots", "cell", board.Cell(move/2).String()); err == nil {
			turn, err = t.await(ctx, move+1)
		}
		t.times = append(t.times, time.Since(start))
	}
	return err
}

// await returns whose turn it is once both players have seen a number of moves.
func (t *table) await(ctx context.Context, moves int) (turn int, err error) {
	for _, socket := range t.sockets {
		var u update
		for u.Game == nil || len(u.Game.Moves) < moves {
			if err := wsjson.Read(ctx, socket, &u); err != nil {
				return 0, err
			}
		}
		turn = u.Game.Turn
	}
	return turn, nil
}
