package main

import (
	"math"
	"math/rand/v2"

	"battleship/internal/engine/policy"
	"battleship/internal/engine/vec"
)

// adam follows gradients by the Adam rule.
type adam struct {
	gradient, mean, square []float32
	steps                  int
}

func newAdam(size int) *adam {
	return &adam{gradient: make([]float32, size), mean: make([]float32, size), square: make([]float32, size)}
}

// ascend moves the weights up the gradient, and clears it.
func (a *adam) ascend(weights []float32, rate float64) {
	const meanDecay, squareDecay = 0.9, 0.995
	a.steps++
	step := float32(rate * math.Sqrt(1-math.Pow(squareDecay, float64(a.steps))) / (1 - math.Pow(meanDecay, float64(a.steps))))
	for i, g := range a.gradient {
		a.mean[i] = meanDecay*a.mean[i] + (1-meanDecay)*g
		a.square[i] = squareDecay*a.square[i] + (1-squareDecay)*g*g
		weights[i] += step * a.mean[i] / (float32(math.Sqrt(float64(a.square[i]))) + 1e-3)
		if a.square[i] < 1e-20 {
			a.mean[i], a.square[i] = 0, 0 // denormal numbers are very slow
		}
	}
	clear(a.gradient)
}

// A learner is a network in training.
type learner struct {
	policy.Network
	adam       *adam
	transposed [policy.Layers][]float32
}

// newLearner returns a network with random hidden layers, whose outputs start at 0.
func newLearner(rng *rand.Rand) *learner {
	n := policy.NewNetwork()
	for layer := range policy.Layers - 1 {
		biases, matrix := n.Layer(layer)
		for i := range matrix {
			matrix[i] = float32(rng.NormFloat64() * math.Sqrt(float64(len(biases))/float64(len(matrix))))
		}
	}
	l := &learner{Network: n, adam: newAdam(len(n))}
	l.transpose()
	return l
}

func (l *learner) transpose() {
	for layer := 1; layer < policy.Layers; layer++ {
		biases, matrix := l.Layer(layer)
		if l.transposed[layer] == nil {
			l.transposed[layer] = make([]float32, len(matrix))
		}
		outputs, inputs := len(biases), len(matrix)/len(biases)
		for i, weight := range matrix {
			l.transposed[layer][i%outputs*inputs+i/outputs] = weight
		}
	}
}

// backpropagate adds to the gradient that of the outputs behind the activations, weighted by these amounts.
func (l *learner) backpropagate(a *policy.Activations, rises ...float32) {
	var errors policy.Activations
	copy(errors.Outputs(), rises)
	for layer := policy.Layers - 1; layer >= 0; layer-- {
		biases, matrix := policy.Network(l.adam.gradient).Layer(layer)
		above, inputs := errors[layer+1][:len(biases)], a[layer][:len(matrix)/len(biases)]
		vec.MulAdd(biases, []float32{1}, above)
		for i, input := range inputs {
			if input != 0 {
				vec.MulAdd(matrix[i*len(biases):][:len(biases)], inputs[i:i+1], above)
			}
		}
		if layer > 0 {
			vec.MulAdd(errors[layer][:len(inputs)], above, l.transposed[layer])
			for i, input := range inputs {
				if input == 0 {
					errors[layer][i] = 0
				}
			}
		}
	}
}

func (l *learner) update(rate float64) {
	l.adam.ascend(l.Network, rate)
	l.transpose()
}
