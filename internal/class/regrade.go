package class

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"time"

	"battleship/internal/class/alias"
	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
)

// A Regrade writes a week's results again, with corrections, or merges its shards.
type Regrade struct {
	// From names results folders. One is regraded in place, unless Out is another. Out is by default a new folder.
	From []string
	Out  string
	// Those of these that are set replace what the week has.
	Assignment string
	Roster     *roster.Roster
	// Settings gives the weights. Weights numbers, from 1, a set that the week has had before.
	Settings *SettingsFile
	Weights  int
}

// Run stores the corrections, and publishes. It plays only what makes a result final once all its games are there.
func (g Regrade) Run(ctx context.Context, observer Observer) (Outcome, error) {
	began := time.Now()
	store, shards, err := g.open()
	if err != nil {
		return Outcome{}, err
	}
	defer store.Close()
	event, err := g.event(store.Week, observer)
	if err == nil && (event.Terms != nil || event.Roster != "") {
		err = store.Append(event)
	}
	if err != nil {
		return Outcome{}, err
	}
	r := newRun(store, Options{}, began, observer)
	r.concludes = !store.IsFinal()
	outcome, err := r.playAndPublish(ctx)
	observer.Remark(shards.notes(r)...)
	return outcome, err
}

// open returns the folder to write, which holds all the games.
func (g Regrade) open() (*record.Store, shardSet, error) {
	if info, err := os.Stat(g.From[0]); len(g.From) == 1 && err == nil && info.IsDir() && (g.Out == "" || sameFile(g.Out, g.From[0])) {
		store, err := record.Open(g.From[0])
		return store, shardSet{}, err
	}
	shards, err := loadShards(g.From)
	if err == nil {
		err = record.CheckMerge(shards.weeks)
	}
	if err != nil {
		return nil, shards, err
	}
	events, err := record.Merged(shards.weeks, len(shards.empty) > 0)
	if err != nil {
		return nil, shards, err
	}
	folder, err := record.LockNew(g.Out, ResultsStem)
	if err != nil {
		return nil, shards, err
	}
	store, err := folder.Join(shards.weeks, events)
	if err != nil {
		folder.Close()
	}
	return store, shards, err
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errors.Join(errA, errB) == nil && os.SameFile(infoA, infoB)
}

// event returns what the corrections change in a week.
func (g Regrade) event(week *record.Week, observer Observer) (event record.Event, err error) {
	terms := week.Terms
	terms.Assignment = cmp.Or(g.Assignment, terms.Assignment)
	if g.Settings != nil {
		terms.Grading = terms.Rules.Weights(g.Settings.Grading)
		terms.UnlimitedGrades = g.Settings.UnlimitedGrades
		// The file may be another week's by now, and its column with it.
		if column := g.Settings.Assignment; column != "" && column != terms.Assignment {
			observer.Remark(fmt.Sprintf("The grades stay in their column. To move them to %q, give that to --assignment.", column))
		}
	}
	if g.Weights > len(week.Weights) {
		return event, fmt.Errorf("there are no weights number %d: these results have had %d sets", g.Weights, len(week.Weights))
	}
	if g.Weights > 0 {
		terms.Grading = week.Weights[g.Weights-1]
	}
	if g.Roster != nil && (week.Roster == nil || week.Roster.Text != g.Roster.Text) {
		if event, err = week.NewRoster(g.Roster); err == nil {
			err = giveAliases(week, event.Submissions)
		}
		if err != nil {
			return event, err
		}
		observer.Remark(week.Renamings(event)...)
	}
	if !reflect.DeepEqual(terms, week.Terms) {
		event.Terms = &terms
	}
	if terms.Grading != week.Terms.Grading {
		observer.Remark(fmt.Sprintf("To get the earlier weights back, run: battleship report %s --weights %d",
			draw.ShellWord(week.Dir), slices.Index(week.Weights, week.Terms.Grading)+1))
	}
	return event, nil
}

// giveAliases names the students who join a week in which the class sees aliases.
func giveAliases(week *record.Week, joined []record.Submission) error {
	var class alias.Class
	for _, s := range week.Submissions {
		if s.Alias != "" {
			class.Guests = append(class.Guests, s.Alias)
		}
	}
	if class.Guests == nil || joined == nil {
		return nil
	}
	class.Secret = []byte(rand.Text())
	for _, s := range joined {
		class.Entries = append(class.Entries, alias.Entry{Name: s.Name, Students: []roster.Student{s.Students[0].Student}})
	}
	file := week.Terms.Source.Aliases
	if _, err := os.Stat(file); err != nil {
		file = "" // the folder has been moved to another machine
	}
	given, err := alias.Give(class, file, week.Dir)
	taken := record.NameSet{}
	for _, name := range class.Guests {
		taken.Take(name)
	}
	for i, name := range given {
		joined[i].Alias = taken.Take(name.Public)
	}
	return err
}
