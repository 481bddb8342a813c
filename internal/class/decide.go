package class

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
)

// Decide overrides one student's grade in the week in a folder, and publishes. With
// no override it gives back the grade that was earned. It plays no games, but may test
// the next leader if the title passes on.
func Decide(ctx context.Context, dir, who string, override *gamelog.Override, observer Observer) (Outcome, error) {
	began := time.Now()
	store, student, err := openFor(dir, who)
	if err != nil {
		return Outcome{}, err
	}
	defer store.Close()
	earlier := store.OverrideOf(student.Key)
	wasStopped := !store.IsPublished()
	switch {
	case override == nil && earlier == nil && !wasStopped:
		return Outcome{}, fmt.Errorf("the grade of %s has not been changed in %s, so there is nothing to undo", student.Label(), dir)
	case override != nil && earlier.Disqualifies() && override.Excused:
		return Outcome{}, fmt.Errorf("%s is disqualified: take that back with --undo first", student.Label())
	case override != nil && earlier.Disqualifies():
		// Other points do not take the bonus back from the student to whom it has passed.
		override = &gamelog.Override{Set: override.Set, Disqualified: true, Why: cmp.Or(override.Why, earlier.Why)}
	}
	if err := store.Append(record.Event{Grade: &record.Decision{Student: student.Key, Override: override}}); err != nil {
		return Outcome{}, err
	}
	r := newRun(store, Options{}, began, observer)
	r.concludes = store.IsFinal() && (earlier.Disqualifies() || override.Disqualifies() || wasStopped)
	return r.playAndPublish(ctx)
}

// Dismiss says that the work in a week that still matches nobody is no student's, or takes that back, and publishes.
func Dismiss(ctx context.Context, dir string, undo bool, observer Observer) (Outcome, error) {
	began := time.Now()
	store, err := openWhole(dir)
	if err != nil {
		return Outcome{}, err
	}
	defer store.Close()
	if err := store.Append(record.Event{Nobodys: new(!undo)}); err != nil {
		return Outcome{}, err
	}
	r := newRun(store, Options{}, began, observer)
	r.concludes = false
	return r.playAndPublish(ctx)
}
