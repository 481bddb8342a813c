package scout

import (
	"math"

	"battleship/board"
	"battleship/strategy/placement"
)

// No one placer is best against every rival. A fleet that hides where the rival
// looks last is hard to beat until the rival learns where that is. So a learning
// bot scores each fleet by how long it lasted, and chooses the next placer as in
// a bandit problem: the one whose mean score has the highest upper confidence bound.
//
// The bound is that of the MOSS rule. Over n games against a steady rival, its
// regret, the score that it loses to the best placer held fixed, grows only as
// the square root of n. Two additions follow a rival that is not steady. Old
// scores fade, so every placer is tried again in time. And when the placer in use
// starts to score clearly worse, all the scores are dropped at once.

// A PlacerChoice is one of the placers among which a book chooses. Dossiers store its number.
type PlacerChoice uint8

// The choices.
const (
	NotChosen PlacerChoice = iota // the user chose the fleet, or the game was only watched
	Tilted                        // every ship where the rival looks last
	Decoy                         // the boats there, and the long ships where it looks first
	Champion
	Hidden
	placerChoices = 4
)

// Trials holds how each placer has done, from Tilted on.
type Trials [placerChoices]Trial

// A Trial holds running sums over the games of one placer.
type Trial struct {
	Games, Score float32
	// Change is the evidence, in nats, that its score has dropped.
	Change float32
}

// usualScores holds about what each placer scores against a rival of whom nothing
// is known. A trial starts as if it had scored that in priorGames games.
var usualScores = [placerChoices]float64{0.88, 0.82, 0.72, 0.70}

const (
	priorGames = 10
	// scoreDeviation is the standard deviation of one game's score.
	scoreDeviation = 0.22
	// trialMemory is the weight that a score keeps for each later game: half is gone after 700.
	trialMemory = 0.999
	// clearDrop is the fall in a placer's mean score that the test for a change looks for.
	clearDrop = 0.2
)

// Choose returns the placer for the next game against the rival of a name, which may be empty.
func (b *Book) Choose(name string) PlacerChoice {
	if name == "" {
		return b.Trials.choose()
	}
	if r := b.Find(name); r != nil {
		return r.Trials.choose()
	}
	return Tilted
}

// Placer returns the placer that Choose names.
func (b *Book) Placer(name string) placement.Placer { return b.placerOf(b.Choose(name), name) }

func (b *Book) placerOf(choice PlacerChoice, name string) placement.Placer {
	switch choice {
	case Decoy:
		return b.tilted(name, decoyPowers)
	case Champion:
		return placement.Champion()
	case Hidden:
		return placement.Hidden()
	default:
		return b.tilted(name, latePowers)
	}
}

func (t *Trials) choose() PlacerChoice {
	var evenShare float64 // of the games, for each placer
	for _, trial := range t {
		evenShare += float64(trial.Games) / placerChoices
	}
	best := Tilted
	var bestBound float64
	for choice := Tilted; choice <= Hidden; choice++ {
		games := float64(t.of(choice).Games) + priorGames
		margin := scoreDeviation * math.Sqrt(2*math.Log(max(evenShare/games, 1))/games)
		if bound := t.mean(choice) + margin; bound > bestBound {
			best = choice
			bestBound = bound
		}
	}
	return best
}

func (t *Trials) of(choice PlacerChoice) *Trial { return &t[choice-Tilted] }

func (t *Trials) mean(choice PlacerChoice) float64 {
	trial := t.of(choice)
	return (float64(trial.Score) + priorGames*usualScores[choice-Tilted]) / (float64(trial.Games) + priorGames)
}

// observe scores one of the bot's own games, unless it was too short to test a fleet.
func (t *Trials) observe(e Evidence) {
	if e.Placer != NotChosen && len(e.Shots) >= board.FleetCells {
		t.add(e.Placer, fleetScore(e.Shots))
	}
}

func (t *Trials) add(choice PlacerChoice, score float64) {
	if t.of(choice).hasDropped(score) {
		*t = Trials{}
	}
	for i := range t {
		t[i].Games *= trialMemory
		t[i].Score *= trialMemory
	}
	t.of(choice).Games++
	t.of(choice).Score += float32(score)
}

// hasDropped reports whether, with one more score, the placer clearly does worse
// than it did. The usual score is left out of that mean: against a strong rival
// every placer falls short of it, and the trials would be dropped again and again.
func (t *Trial) hasDropped(score float64) bool {
	if t.Games < priorGames {
		return false
	}
	mean := float64(t.Score / t.Games)
	// This is the log-likelihood ratio of two normal distributions that lie clearDrop apart.
	nats := (mean - clearDrop/2 - score) * clearDrop / (scoreDeviation * scoreDeviation)
	return detectChange(&t.Change, nats)
}

// fleetScore estimates, from the shots at a fleet, the chance that it outlasts
// the rival's in a typical game. That varies half as much as a win or a loss,
// since it leaves out the luck of the bot's own shots.
func fleetScore(shots []board.Shot) float64 {
	// A learning champion needs about so many shots, with this scale in a logistic curve.
	const ownShots, spread = 36, 4
	return 1 / (1 + math.Exp((ownShots-shotsToSink(shots))/spread))
}

// shotsToSink returns the number of the shots, and for a fleet that is still
// afloat adds an estimate of how many more the rival would have needed.
func shotsToSink(shots []board.Shot) float64 {
	// A full search misses on about this share of the untried cells. The last
	// of k ships is found k/(k+1) of the way through it.
	const searchShare = 0.36
	view := board.ViewOf(shots...)
	unfound := float64(board.FleetShips - view.Sunk())
	if view.Hits() != view.SunkCells() {
		unfound = max(unfound-1, 0) // a wounded ship has been found
	}
	misses := searchShare * float64(view.Tried().Complement().Len()) * unfound / (unfound + 1)
	hits := board.FleetCells - view.Hits().Len()
	return float64(len(shots)+hits) + misses
}
