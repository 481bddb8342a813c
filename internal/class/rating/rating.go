// Package rating holds the statistics of wins and losses: Bradley-Terry
// ratings, the interval of a win rate, and a sequential test.
package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Z95 is how many standard errors a 95% interval reaches each way.
const Z95 = 1.959964

const (
	average = 1500
	// eloPerUnit puts log odds on the chess scale, where 400 points are ten to one.
	eloPerUnit = 400 / math.Ln10
	// prior is the precision of a normal prior on each strength. It is too weak
	// to move a rating that the games determine, and keeps 100% and 0% finite.
	prior = 1.0 / 9
)

// A Rating is a strength on the Elo scale, with its 95% interval.
type Rating struct {
	Elo  float64 `json:"elo"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Margin returns how far the interval reaches each way.
func (r Rating) Margin() float64 { return r.High - r.Elo }

// Meaningful reports whether the interval is narrow enough to tell a student
// anything. A wider one spans odds of more than ten to one.
func (r Rating) Meaningful() bool { return r.Margin() <= 200 }

// A Score is one player's games against one opponent.
type Score struct {
	// Won and Lost count the games played to the end. A draw is half of each.
	Won, Lost float64
	// Faults counts the games that the player lost by a fault of its own.
	Faults float64
}

// Fit rates the players over all their games at once; scores[i][j] is i's
// against j. A player with no game that counts for it has a nil rating.
//
// A fault must neither reward the opponent nor let a player escape a loss. So
// the games played to the end are fitted first, and then each player that
// made a fault is fitted again, with those losses, against the others' first ratings.
func Fit(scores [][]Score) []*Rating {
	if len(scores) == 0 {
		return nil
	}
	strengths, covariance := fitClean(scores)
	weights := centreWeights(scores, strengths)
	centre := floats.Dot(weights, strengths)
	var withCentre mat.VecDense // the covariance of each strength with the centre
	withCentre.MulVec(covariance, mat.NewVecDense(len(weights), weights))
	centreVariance := floats.Dot(weights, withCentre.RawVector().Data)
	ratings := make([]*Rating, len(scores))
	for i, row := range scores {
		switch total := sum(row); {
		case total.Faults > 0:
			strength, variance := fitWithFaults(row, strengths)
			ratings[i] = newRating(strength-centre, variance)
		case total.Won+total.Lost > 0:
			variance := covariance.At(i, i) - 2*withCentre.AtVec(i) + centreVariance
			ratings[i] = newRating(strengths[i]-centre, max(variance, 0))
		}
	}
	return ratings
}

// centreWeights returns the weights of the mean strength that is called 1500. Games
// show only differences, so each player's weight is the precision of its strength.
// Otherwise one that always loses would widen every interval.
func centreWeights(scores [][]Score, strengths []float64) []float64 {
	weights := make([]float64, len(scores))
	for i, row := range scores {
		for j, score := range row {
			_, curvature := derivatives(score.Won, score.Lost, strengths[i]-strengths[j])
			weights[i] += curvature
		}
	}
	if total := floats.Sum(weights); total > 0 {
		floats.Scale(1/total, weights)
	}
	return weights
}

func newRating(strength, variance float64) *Rating {
	elo := math.Round(average + eloPerUnit*strength)
	margin := math.Ceil(eloPerUnit * Z95 * math.Sqrt(variance))
	return &Rating{elo, elo - margin, elo + margin}
}

func sum(scores []Score) (total Score) {
	for _, s := range scores {
		total = Score{total.Won + s.Won, total.Lost + s.Lost, total.Faults + s.Faults}
	}
	return total
}

// derivatives returns the first derivative of the log likelihood of some wins and
// losses at a lead in strength, and minus the second.
func derivatives(won, lost, lead float64) (gradient, curvature float64) {
	chance := 1 / (1 + math.Exp(-lead))
	return won - (won+lost)*chance, (won + lost) * chance * (1 - chance)
}

// Newton's method is held to steps of 1 so that it cannot overshoot.
const (
	maxSteps  = 200
	tolerance = 1e-9
)

func fitClean(scores [][]Score) ([]float64, *mat.SymDense) {
	n := len(scores)
	strengths := mat.NewVecDense(n, nil)
	gradient := mat.NewVecDense(n, nil)
	hessian := mat.NewSymDense(n, nil)
	var factor mat.Cholesky
	for range maxSteps {
		for i, row := range scores {
			derivative := -prior * strengths.AtVec(i)
			curvature := prior
			for j, score := range row {
				g, c := derivatives(score.Won, score.Lost, strengths.AtVec(i)-strengths.AtVec(j))
				derivative += g
				curvature += c
				hessian.SetSym(i, j, -c)
			}
			gradient.SetVec(i, derivative)
			hessian.SetSym(i, i, curvature)
		}
		// The prior makes the matrix diagonally dominant, so none of these can fail.
		var step mat.VecDense
		factor.Factorize(hessian)
		_ = factor.SolveVecTo(&step, gradient)
		size := step.Norm(math.Inf(1))
		strengths.AddScaledVec(strengths, 1/max(size, 1), &step)
		if size < tolerance {
			break
		}
	}
	var covariance mat.SymDense
	_ = factor.InverseTo(&covariance)
	return strengths.RawVector().Data, &covariance
}

func fitWithFaults(scores []Score, opponents []float64) (strength, variance float64) {
	for range maxSteps {
		derivative := -prior * strength
		curvature := prior
		for j, score := range scores {
			g, c := derivatives(score.Won, score.Lost+score.Faults, strength-opponents[j])
			derivative += g
			curvature += c
		}
		step := derivative / curvature
		strength += step / max(math.Abs(step), 1)
		variance = 1 / curvature
		if math.Abs(step) < tolerance {
			break
		}
	}
	return strength, variance
}

// Interval returns Wilson's 95% interval for a win rate.
func Interval(wins, games int) [2]float64 {
	if games == 0 {
		return [2]float64{0, 1}
	}
	w, n := float64(wins), float64(games)
	centre := (w + Z95*Z95/2) / (n + Z95*Z95)
	margin := Z95 * math.Sqrt(w*(n-w)/n+Z95*Z95/4) / (n + Z95*Z95)
	return [2]float64{max(centre-margin, 0), min(centre+margin, 1)}
}
