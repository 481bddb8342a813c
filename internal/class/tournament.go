package class

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/draw"
)

// ResultsStem names the results folders that the user does not name.
const ResultsStem = "results"

// Tournament begins a week or resumes one, plays all that is missing, and publishes.
func Tournament(ctx context.Context, o Options, observer Observer) (Outcome, error) {
	began := time.Now()
	o.findEarlier()
	folder, err := record.LockNew(o.Out, ResultsStem)
	if err != nil {
		return Outcome{}, err
	}
	defer folder.Close()
	store, err := o.resume(folder)
	if store == nil && err == nil {
		store, err = o.begin(folder, observer)
	}
	if err != nil {
		return Outcome{}, err
	}
	r := newRun(store, o, began, observer)
	r.isInScope = everyProgram
	r.isWhole = true
	if limit := r.budget.limit; limit != 0 {
		observer.Remark(fmt.Sprintf("The time limit is %s. The run goes past it only until every pairing has played two games.", Roughly(limit)))
	}
	return r.playAndPublish(ctx)
}

// findEarlier sets Out to the folder of the tournament to resume, if one is to be.
func (o *Options) findEarlier() {
	if !o.Resume || o.Out != "" {
		return
	}
	// Other commands take a results folder as their argument, so this one does too.
	for _, name := range []string{record.FileName, gamelog.FileName} {
		if _, err := os.Stat(filepath.Join(o.Source.Dir, name)); err == nil && o.Source.Dir != "" {
			o.Out, o.Source.Dir = o.Source.Dir, ""
			return
		}
	}
	o.Out = record.Latest(ResultsStem)
}

// resume returns nil if a week is to begin. That is also so if there is none to resume, and entries are given.
func (o Options) resume(folder *record.Folder) (*record.Store, error) {
	if !o.Resume {
		return nil, nil
	}
	store, err := folder.Store()
	if errors.Is(err, record.ErrNoWeek) && (o.Source.Dir != "" || o.Source.With != nil) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot resume: %w", err)
	}
	if err := o.refuseExposure(store.Week); err != nil {
		return nil, err
	}
	terms, err := o.resumedTerms(store.Terms)
	if err != nil || reflect.DeepEqual(terms, store.Terms) {
		return store, err
	}
	return store, store.Append(record.Event{Terms: &terms})
}

// begin reads the download into a folder. If the very same command was stopped there, it goes on with that week.
func (o Options) begin(folder *record.Folder, observer Observer) (*record.Store, error) {
	taken := record.RefuseTaken(folder.Dir)
	var stopped *record.Store
	if taken != nil && folder.Has(record.FileName) {
		stopped, _ = folder.Store() // a week that cannot be read is refused as any other
	}
	if taken != nil && (stopped == nil || stopped.IsFinal() && stopped.IsPublished()) {
		return nil, taken
	}
	open, err := o.takeIn(folder.Dir, false)
	if stopped != nil && (err != nil || open.digest != stopped.Digest()) {
		return nil, taken
	}
	if err != nil {
		return nil, err
	}
	week, err := record.NewWeek(open.events()...)
	if err == nil {
		err = o.refuseExposure(week)
	}
	if err != nil {
		return nil, err
	}
	observer.Remark(open.class.Warnings...)
	observer.Remark(open.class.Notes...)
	if stopped != nil {
		return stopped, nil
	}
	return open.keepIn(folder)
}

// DryRun says who would be matched to which files, and how many games there would
// be. It builds, plays and stores nothing. If Tournament would refuse to begin, it
// returns that error, with as much of the text as it has.
func DryRun(o Options) (string, error) {
	if o.Resume {
		return "", errors.New("--dry-run shows how a download is read, and --resume reads none: give only one")
	}
	if o.Out != "" {
		if err := record.RefuseTaken(o.Out); err != nil {
			return "", err
		}
	}
	open, err := o.takeIn(o.Out, true)
	if open.class == nil {
		return "", err
	}
	if err != nil {
		return open.class.DryRun(), err
	}
	week, err := record.NewWeek(open.events()...)
	if err != nil {
		return "", err
	}
	games := draw.Plural(len(pairingsOf(week.Lineup(), everyProgram))*open.terms.Rounds, "game")
	return open.class.DryRun() + fmt.Sprintf("The tournament has %s, at %s for each pairing.\n", games, draw.Grouped(open.terms.Rounds)), nil
}
