package lobby

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"battleship/board"
	"battleship/internal/entry/builtin"
	"battleship/internal/entry/player"
	"battleship/protocol"
	"battleship/referee"
)

// An Entry is a program that people may play. Each game runs it afresh.
type Entry struct {
	Name    string
	Program *player.Program
}

// Entries returns the names of the entries that people may play.
func (l *Lobby) Entries() []string {
	names := make([]string, len(l.entries))
	for i, entry := range l.entries {
		names[i] = entry.Name
	}
	return names
}

func withDistinctNames(entries []Entry) (distinct []Entry) {
	for _, entry := range entries {
		name := entry.Name
		for n := 2; slices.ContainsFunc(distinct, func(other Entry) bool { return other.Name == entry.Name }); n++ {
			entry.Name = fmt.Sprintf("%s (%d)", name, n)
		}
		distinct = append(distinct, entry)
	}
	return distinct
}

// A bot is an entry or, if program is nil, a built-in player.
type bot struct {
	program *player.Program
	builtin builtin.Player
}

// botSeat returns the seat for an entry's name or for TARGET[/PLACE].
func (l *Lobby) botSeat(name string) (s seat, err error) {
	for _, entry := range l.entries {
		if entry.Name == name {
			return seat{name: name, bot: &bot{program: entry.Program}}, nil
		}
	}
	var chosen builtin.Player
	l.compute(func() { chosen, err = builtin.Parse(name) })
	if err != nil {
		return seat{}, refuse(Invalid, "No such bot: %v.", err)
	}
	return seat{name: chosen.String(), bot: &bot{builtin: chosen}}, nil
}

// A botRun links a game to the goroutine in which the referee runs it. The bot
// reads just the codes that it would in a tournament, and is judged the same way.
type botRun struct {
	stop  context.CancelFunc
	codes chan protocol.Code // the person's, one at a time
	// unanswered is set while the person's shot at aimed waits for its result, and closed after.
	unanswered chan struct{}
	aimed      board.Cell
}

func (g *game) runsEntry() bool {
	return g.phase == Playing && g.sides[1].bot != nil && g.sides[1].bot.program != nil
}

func (g *game) stopBot() {
	if g.run != nil {
		g.run.stop()
	}
}

func (g *game) fireAtBot(cell board.Cell) (answered <-chan struct{}) {
	g.run.aimed = cell
	g.run.unanswered = make(chan struct{})
	g.run.codes <- g.codeFor(cell)
	return g.run.unanswered
}

// takeAnswer gives the person's shot its result, if a shot is waiting for one.
func (g *game) takeAnswer(result board.Result) {
	if g.run.unanswered == nil {
		return
	}
	if !g.ended() {
		g.add(0, board.Shot{Cell: g.run.aimed, Result: result})
	}
	close(g.run.unanswered)
	g.run.unanswered = nil
}

// startBot sets the game's bot going, within the limits on entries.
func (l *Lobby) startBot(g *game) error {
	if g.sides[1].bot.program != nil {
		switch {
		case g.sides[0].person.countGames((*game).runsEntry) >= l.settings.RunningEach:
			return refuse(Full, "You have the limit of %d games in play against entries: finish or resign one first.", l.settings.RunningEach)
		case l.running >= l.settings.Running:
			return refuse(Full, "The server is running its limit of %d entries: press Ready again when a game has ended.", l.settings.Running)
		}
		l.running++
	}
	ctx, stop := context.WithCancel(l.ctx)
	g.run = &botRun{stop: stop, codes: make(chan protocol.Code, 1)}
	go func() {
		defer stop()
		record, err := l.playBot(ctx, g)
		l.update(g, func() { l.finishBot(g, record, err) })
	}()
	return nil
}

func (l *Lobby) playBot(ctx context.Context, g *game) (referee.Record, error) {
	opponent, err := l.newPlayer(ctx, g)
	if err != nil {
		return referee.Record{}, err
	}
	players := [2]referee.Player{remotePerson{l, g}, opponent}
	return player.Play(ctx, players[g.first], players[1-g.first])
}

func (l *Lobby) newPlayer(ctx context.Context, g *game) (referee.Player, error) {
	b := g.sides[1].bot
	if b.program != nil {
		return b.program.Start(ctx, player.Game{Seed: rand.Uint64()})
	}
	made, err := b.builtin.NewBot(rand.Uint64())
	if err != nil {
		return nil, err
	}
	l.update(g, func() { g.sides[1].fleet = made.Situation().Fleet })
	return referee.InProcess(queuedBot{l, made}), nil
}

// finishBot takes the referee's verdict, once the bot's processes are gone.
func (l *Lobby) finishBot(g *game, record referee.Record, err error) {
	if g.sides[1].bot.program != nil {
		l.running--
	}
	switch {
	case g.ended():
	case err != nil:
		g.end(Failed, nobody)
		g.reason = err.Error()
	case record.Foul != nil:
		g.end(Faulted, 0)
		g.fault = record.Foul.Fault
		g.reason = record.Foul.Reason
		g.faultyTurn = faultyTurnOf(record)
	}
	g.takeAnswer(board.GameOver) // if the game has not ended otherwise, the bot has written 900
}

// faultyTurnOf returns the last turn of a game that ended in a fault.
func faultyTurnOf(record referee.Record) *FaultyTurn {
	codes := append([]protocol.Code{protocol.Start}, record.Codes...)
	read := 2*(record.Turn-1) + int(record.Winner.Other())
	turn := &FaultyTurn{Read: codes[read].String()}
	if read+1 < len(codes) {
		turn.Wrote = codes[read+1].String()
	}
	return turn
}

// update is change for a bot's goroutine, which does not hold the lock.
func (l *Lobby) update(g *game, act func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.change(g, act)
}

// A queuedBot thinks only when a core is free.
type queuedBot struct {
	lobby *Lobby
	bot   protocol.Player
}

func (b queuedBot) Respond(code protocol.Code) (answer protocol.Code) {
	b.lobby.compute(func() { answer = b.bot.Respond(code) })
	return answer
}

// A remotePerson is the person in a game against a bot, as the referee sees them.
type remotePerson struct {
	lobby *Lobby
	game  *game
}

// Turn shows the bot's answer and then its shot, and waits for the person's.
func (p remotePerson) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	l, g := p.lobby, p.game
	if cell, fired := sent.Shot(); fired {
		l.update(g, func() { g.takeAnswer(sent.Result()) })
		time.Sleep(l.settings.BotPause)
		var over bool
		l.update(g, func() {
			if !g.ended() {
				g.fireAtPerson(1, cell)
			}
			over = g.ended()
		})
		if over {
			return protocol.GameOver, nil
		}
	}
	select {
	case code := <-g.run.codes:
		return code, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
