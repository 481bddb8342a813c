package intake

import (
	"fmt"
	"path"
	"slices"

	"battleship/internal/class/record"
	"battleship/internal/entry/source"
)

// KeepAttempts copies to a results folder, as they came, the attempts that are no program of the week.
func (c *Class) KeepAttempts(folder *record.Folder) error {
	for _, r := range c.rulings {
		for _, kept := range r.keptAttempts() {
			if err := folder.Keep(kept.folder, kept.copyTo); err != nil {
				return asDownloadError(err)
			}
		}
	}
	return nil
}

// A keptAttempt is one that is copied to a folder inside the results folder.
type keptAttempt struct {
	submission
	folder string
}

// copyTo leaves out a file that cannot have its name there.
func (k keptAttempt) copyTo(dir string) error {
	if err := source.Copy(dir, k.all()); !source.IsNameClash(err) {
		return err
	}
	return nil
}

// waits reports whether the instructor must look at the work.
func (r ruling) waits() bool { return r.held.holds() || r.unmatched }

// keptAttempts returns the attempts that are no program of the week, or that wait: the one that counts, and then the latest.
func (r ruling) keptAttempts() (kept []keptAttempt) {
	folder := path.Join(record.AttemptsFolder, r.folder)
	if r.waits() {
		folder = path.Join(record.HeldFolder, r.folder)
	}
	if r.handedIn() && (r.waits() || !r.plays() && r.lateWork == nil) {
		kept = append(kept, keptAttempt{r.attempt, folder})
	}
	for i, s := range slices.Backward(r.attempts) {
		if s.place != r.attempt.place {
			kept = append(kept, keptAttempt{s, fmt.Sprintf("%s attempt %d", folder, i+1)})
		}
	}
	return only(kept, func(k keptAttempt) bool { return len(k.all()) > 0 && source.TotalSize(k.all()) <= 2*source.MaxBytes })
}
