package policy

import (
	_ "embed" // for the networks
	"sync"
)

// The recipe takes about an hour and a half of one core. Each step starts with a new critic.
//
//go:generate go run ../../cmd/train shots -out solver.net
//go:generate go run ../../cmd/train shots -from solver.net -out solver.net -seed 2 -games 500000 -rate 0.002 -hot 0.015 -cold 0.005 -bold 0.2 -trace 0.93
//go:generate go run ../../cmd/train shots -from solver.net -out solver.net -seed 4 -games 350000 -rate 0.0007 -hot 0.008 -cold 0.003 -bold 0.1 -trace 0.95
//go:generate go run ../../cmd/train shots -from solver.net -out solver.net -seed 5 -games 700000 -rate 0.001 -hot 0.008 -cold 0.002 -bold 0.12 -trace 0.95
//go:generate go run ../../cmd/train shots -from solver.net -out champion.net -seed 3 -games 300000 -rate 0.001 -hot 0.01 -cold 0.003 -bold 0.12 -trace 0.95 -wary

var (
	//go:embed solver.net
	solverWeights []byte
	//go:embed champion.net
	championWeights []byte
)

// The trained networks: Solver for belief.Uniform, and Champion for belief.Wary.
var (
	Solver   = trained(solverWeights)
	Champion = trained(championWeights)
)

func trained(weights []byte) func() Network {
	return sync.OnceValue(func() Network {
		n, err := DecodeNetwork(weights)
		if err != nil {
			panic(err) // the build is broken, and every test says so
		}
		return n
	})
}
