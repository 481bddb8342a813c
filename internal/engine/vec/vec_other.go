//go:build !amd64 || purego

package vec

func mulAdd(sums, x, matrix []float32) { mulAddPortable(sums, x, matrix) }
