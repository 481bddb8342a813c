package berth

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBerthsAndShipsCorrespond(t *testing.T) {
	for b := range Berth(Count) {
		assert.Equal(t, b, Of(b.Ship()))
		assert.Len(t, b.List(), b.Ship().Len())
		for _, c := range b.List() {
			assert.True(t, Covering(c).Has(b))
		}
	}
}

func TestSymmetriesKeepTheSurroundings(t *testing.T) {
	for symmetry := range Symmetries {
		var images Set
		for b := range Berth(Count) {
			image := b.Turned(symmetry)
			assert.False(t, images.Has(image))
			images.Add(image)
			assert.Equal(t, [2]int{b.Sides().Len(), b.Corners().Len()}, [2]int{image.Sides().Len(), image.Corners().Len()})
		}
	}
}
