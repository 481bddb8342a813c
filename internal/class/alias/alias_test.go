package alias

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAliasesNeverRunOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	taken := map[string]bool{}
	for range 5000 {
		newAlias(random, taken)
	}
	assert.Len(t, taken, 5000)
}
