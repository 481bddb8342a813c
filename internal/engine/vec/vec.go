// Package vec multiplies a vector by a matrix, with vector instructions where
// the processor has them. Every path rounds alike, so that a seed gives the
// same game on every machine.
package vec

// Block is the number that a matrix's width must be a multiple of.
const Block = 32

// Padded returns the least width that holds n columns.
func Padded(n int) int { return (n + Block - 1) / Block * Block }

// MulAdd adds x times the matrix to sums. The matrix has a row of len(sums)
// columns for each element of x.
func MulAdd(sums, x, matrix []float32) {
	if len(sums)%Block != 0 || len(matrix) < len(x)*len(sums) {
		panic("vec: the matrix does not fit the vectors")
	}
	if len(x) > 0 && len(sums) > 0 {
		mulAdd(sums, x, matrix)
	}
}

func mulAddPortable(sums, x, matrix []float32) {
	for i, factor := range x {
		if factor == 0 {
			continue
		}
		for j, element := range matrix[i*len(sums):][:len(sums)] {
			sums[j] += float32(factor * element) // the conversion forbids a fused multiply-add
		}
	}
}
