package names

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMatch(t *testing.T) {
	for _, other := range []string{"naive_sweep", "Sweep-Naïve", "NaiveSweep", "sweepnaive"} {
		assert.True(t, Match("Sweep, Naïve", other), other)
		assert.True(t, Match(other, "Sweep, Naïve"), other)
	}
	assert.True(t, Match("Øst Łódź Straße", "ost_lodz_strasse"))
	for _, other := range []string{"sweep", "naive_sweep2", ""} {
		assert.False(t, Match("Sweep, Naïve", other), other)
	}
	assert.False(t, Match("", "?"))
}

func TestKey(t *testing.T) {
	assert.Equal(t, Key("Naïve Sweep"), Key(" NAI\u0308VE  sweep"))
	assert.NotEqual(t, Key("naive sweep"), Key("naive_sweep"))
}

func TestClean(t *testing.T) {
	assert.Equal(t, "Edge Hugger", Clean(" Edge \x1b[31mHugger\n"))
	assert.Equal(t, "unnamed", Clean(" "))
	assert.Equal(t, strings.Repeat("é", 60), Clean(strings.Repeat("e\u0301", 70)))
}

func TestANameWithinAText(t *testing.T) {
	var index Index
	for number, name := range []string{"Sweep, Naïve", "Edge Hugger", "Edge Hugger Two", "Two Edge Hugger"} {
		index.Add(name, number)
	}
	index.Add("eh42", 1)
	for text, want := range map[string][]int{
		"naive_sweep_week3": {0}, "sweepnaive_LATE_1041_77_bot": {0}, "week 3 - EdgeHugger (1)": {1}, "eh42_week3": {1},
		"edge_hugger_two_week1": {2}, "hedge_hugger": nil, "sweep_week3": nil, "naive sweep and edge hugger": {0, 1},
	} {
		assert.Equal(t, want, index.Within(text), text)
	}
}
