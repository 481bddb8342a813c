package copies

import "strings"

// A Listing is one file of a pair's program.
type Listing struct {
	File  string
	Lines []Line
}

// A Line is Shared if it has code that the other program has too, and that is not supplied or common.
type Line struct {
	Number int
	Text   string
	Shared bool
}

// Listings returns, for each of the two programs, the files that have shared lines.
func (p Pair) Listings() (listings [2][]Listing) {
	var readings [2][]reading
	has := [2]map[fingerprint]bool{{}, {}}
	isSame := p.IsSame()
	for side, program := range p.programs {
		for _, f := range program.code {
			r := f.read()
			readings[side] = append(readings[side], r)
			for _, run := range r.own {
				has[side][run] = isSame || !p.common[run]
			}
		}
	}
	for side, program := range p.programs {
		for i, f := range program.code {
			if shared := readings[side][i].linesWith(has[1-side]); len(shared) > 0 {
				listings[side] = append(listings[side], f.listing(shared))
			}
		}
	}
	return listings
}

// linesWith returns the lines that have the greater part of some runs.
func (r reading) linesWith(runs map[fingerprint]bool) map[int]bool {
	// A run often ends in a token or two of another statement.
	const margin = 2
	lines := map[int]bool{}
	for i, run := range r.own {
		if runs[run] {
			for _, t := range r.tokens[r.starts[i]+margin : r.starts[i]+runLength-margin] {
				lines[t.line] = true
			}
		}
	}
	return lines
}

func (f file) listing(shared map[int]bool) Listing {
	listing := Listing{File: f.name}
	for i, text := range strings.Split(strings.TrimRight(f.text, "\n"), "\n") {
		listing.Lines = append(listing.Lines, Line{i + 1, text, shared[i]})
	}
	return listing
}
