package class

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
)

// ResultsStem names the results folders that the user does not name.
const ResultsStem = "results"

func (o Options) resumes() bool { return o.Resume || o.ReplayChanged || o.Accept != nil }

// findEarlier sets Out to the folder of the tournament to resume.
func (o *Options) findEarlier() {
	// Other commands take a results folder as their argument, so this one does too.
	if _, err := os.Stat(filepath.Join(o.Source.Dir, gamelog.FileName)); err == nil && o.Out == "" && o.Source.Dir != "" {
		o.Out = o.Source.Dir
		o.Source.Dir = ""
	}
	if o.Out == "" {
		o.Out = results.Latest(ResultsStem)
	}
}

// openFolder locks the results folder. It also returns the header of the tournament to resume, if there is one.
func (o *Options) openFolder() (*results.Folder, *gamelog.Header, error) {
	if !o.resumes() {
		folder, err := results.Create(o.Out, ResultsStem)
		return folder, nil, err
	}
	o.findEarlier()
	folder, err := results.Open(o.Out)
	if err != nil {
		return nil, nil, err
	}
	earlier, err := o.readEarlier()
	if err != nil {
		folder.Close()
		return nil, nil, err
	}
	return folder, earlier, nil
}

// readEarlier returns the header of the tournament in Out. A run that was stopped
// before its first game left no log, and starts again if its entries are given.
func (o Options) readEarlier() (*gamelog.Header, error) {
	header, err := gamelog.ReadHeader(o.Out)
	switch {
	case err == nil:
		return &header, nil
	case errors.Is(err, gamelog.ErrNoLog) && (o.Source.Dir != "" || len(o.Source.With) > 0):
		return nil, results.RefuseTaken(o.Out)
	case o.Accept != nil:
		return nil, err
	}
	return nil, fmt.Errorf("cannot resume: %w", err)
}
