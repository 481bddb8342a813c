package aim

import (
	_ "embed" // for the networks
	"sync"
)

//go:generate go run ../train shots -out solver.net
//go:generate go run ../train shots -wary -from solver.net -out champion.net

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
