package dispatch

import "time"

// A Forecast is what the turns so far say about the rest of the games.
type Forecast struct {
	// Games is the number of games that have yet to end, and Left is how long they would take.
	Games int
	Left  time.Duration
	// Least is how much of that the plan's LeastRounds take.
	Least time.Duration
	// Rounds is how many rounds will have been played by Plan.Until.
	Rounds int
	// Paces has each entry's pace.
	Paces []Pace
}

// Forecaster returns a function that forecasts a plan which has yet to be run. During a Run, call it only from OnForecast.
func (d *Dispatcher) Forecaster(plan Plan) func() Forecast {
	r := &run{Dispatcher: d, Plan: plan}
	r.progress = r.countGames()
	return func() Forecast {
		r.paces = d.Paces()
		return r.forecast()
	}
}

// progress counts the games that have yet to end, and times those that have.
type progress struct {
	games, inLeastRounds int
	// toRun and byEntry leave out the games of the entries that forfeit from the start.
	forfeits []bool
	toRun    int
	byEntry  []int
	// The games that took a whole processor show how long the referee takes beside the entries' turns.
	timedGames  int
	refereeTime time.Duration
}

func (r *run) countGames() progress {
	p := progress{byEntry: make([]int, len(r.clocks))}
	for entry := range r.clocks {
		p.forfeits = append(p.forfeits, r.Forfeits(entry))
	}
	for number := 1; number <= r.games(); number++ {
		if r.Wanted(r.players(number), r.round(number)) {
			p.add(r.Plan, number, 1)
		}
	}
	return p
}

func (p *progress) add(plan Plan, number, games int) {
	players := plan.players(number)
	p.games += games
	if plan.round(number) < plan.LeastRounds {
		p.inLeastRounds += games
	}
	if p.forfeits[players[0]] || p.forfeits[players[1]] {
		return
	}
	p.toRun += games
	p.byEntry[players[0]] += games
	if players[1] != players[0] {
		p.byEntry[players[1]] += games
	}
}

func (r *run) countEnded(game *Game) {
	r.progress.add(r.Plan, game.number, -1)
	forfeit := r.Forfeits(game.Players[0]) || r.Forfeits(game.Players[1])
	if forfeit || r.slowerPace(game).PerGame >= slowGame {
		return
	}
	r.progress.timedGames++
	r.progress.refereeTime += time.Since(game.began) - r.clocks[game.Players[0]].pace().PerGame - r.clocks[game.Players[1]].pace().PerGame
}

func (r *run) slowerPace(game *Game) Pace {
	first, second := r.paces[game.Players[0]], r.paces[game.Players[1]]
	if second.PerGame > first.PerGame {
		return second
	}
	return first
}

func (r *run) forecast() Forecast {
	f := Forecast{Games: r.progress.games, Rounds: r.Rounds, Paces: r.paces}
	f.Left = r.timeLeft()
	f.Least = scale(f.Left, float64(r.progress.inLeastRounds)/float64(max(f.Games, 1)))
	if allowed := time.Until(r.Until); !r.Until.IsZero() && f.Left > max(allowed, 0) {
		reached := float64(r.reached) / float64(len(r.Pairings))
		f.Rounds = int(reached + (float64(r.Rounds)-reached)*max(allowed, 0).Seconds()/f.Left.Seconds())
	}
	return f
}

// timeLeft returns how long the turns will take. The processors
// set that time, or else the number of games that may be asleep at once.
func (r *run) timeLeft() time.Duration {
	// The sums are in seconds, since a Duration could overflow.
	var working, sleeping, longest float64
	p := r.progress
	working = float64(p.toRun) * p.refereeTime.Seconds() / float64(max(p.timedGames, 1))
	overlapped := func(pace Pace) bool { return pace.Sleeps() && r.capacity.overlaps() }
	for entry, pace := range r.paces {
		games := float64(p.byEntry[entry])
		switch {
		case games > 0 && overlapped(pace):
			working += games * pace.awake.Seconds()
			sleeping += games * pace.PerGame.Seconds()
			longest = max(longest, pace.PerGame.Seconds())
		default:
			working += games * pace.PerGame.Seconds()
		}
	}
	newest := 0.0
	for _, game := range r.running {
		if overlapped(r.slowerPace(game)) {
			newest = time.Since(game.began).Seconds()
			sleeping -= newest
		}
	}
	// The last games to start finish with the room half empty.
	waiting := sleeping/float64(r.capacity.room(len(r.running))) + longest/2
	if p.games == len(r.running) {
		waiting = longest - newest
	}
	return scale(time.Second, max(working/float64(r.capacity.slots), waiting, 0))
}
