package policy

import (
	_ "embed" // for the network
	"sync"
)

// The recipe takes over an hour of one core. Each step starts with a new critic.
//
//go:generate go run ../../cmd/train shots -out solver.net
//go:generate go run ../../cmd/train shots -from solver.net -out solver.net -seed 2 -games 500000 -rate 0.002 -hot 0.015 -cold 0.005 -bold 0.2 -trace 0.93
//go:generate go run ../../cmd/train shots -from solver.net -out solver.net -seed 4 -games 350000 -rate 0.0007 -hot 0.008 -cold 0.003 -bold 0.1 -trace 0.95
//go:generate go run ../../cmd/train shots -from solver.net -out solver.net -seed 5 -games 700000 -rate 0.001 -hot 0.008 -cold 0.002 -bold 0.12 -trace 0.95

//go:embed solver.net
var weights []byte

// Trained returns the network that was trained against uniform fleets. It
// serves other priors too, since it reads only their chances.
var Trained = sync.OnceValue(func() Network {
	n, err := DecodeNetwork(weights)
	if err != nil {
		panic(err) // the build is broken, and every test says so
	}
	return n
})
