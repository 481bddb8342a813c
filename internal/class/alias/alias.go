// Package alias gives each student the name under which the class sees their entry.
//
// An alias is drawn once and kept in a file, so that it lasts all term. A student
// may choose a name instead, if the class could not take it for someone else's.
package alias

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/class/stored"
	"battleship/internal/names"
)

// A Class is those who need an alias this week.
type Class struct {
	Entries []Entry
	// Guests are the names that others in the tournament have.
	Guests []string
	// Secret decides the aliases that are new, so that machines which share it draw the same ones. No student may know it.
	Secret []byte
}

// An Entry is one student's or one team's. Work that matches nobody has no Students and no Rows.
type Entry struct {
	Name     string
	Students []roster.Student
	Rows     []roster.Row
	// Chosen is the name that the entry asks for, or "".
	Chosen string
}

// A Name is what the class sees of an entry.
type Name struct {
	Public string
	// Refused is set if the chosen name is too like another's.
	Refused bool
	// OwnID is an ID of the student's that the chosen name gives away, or "".
	OwnID string
}

const version = 1

// A table is the file that keeps each student's alias from week to week.
type table struct {
	Version int      `json:"version"`
	People  []holder `json:"people"`
}

type holder struct {
	Alias string `json:"alias"`
	// Chosen has the names from entry.toml that they were the first to use.
	Chosen []string `json:"chosen,omitempty"`
	// LastRun numbers the latest run that listed them.
	LastRun int `json:"last_run,omitempty"`
	// Students has the person as each roster has given them.
	Students []roster.Student `json:"students"`
}

// Give returns the public name of each entry, and keeps it in a file. With no file given, that
// is in the user's configuration folder or, failing that, beside the results folder out.
func Give(class Class, file, out string) (given []Name, err error) {
	paths := []string{file}
	if file == "" {
		paths = []string{filepath.Join(filepath.Dir(filepath.Clean(out)), ".battleship-aliases.json")}
		if dir, err := os.UserConfigDir(); err == nil {
			paths = slices.Insert(paths, 0, filepath.Join(dir, "battleship", "aliases.json"))
		}
	}
	for _, path := range paths {
		// Shards that start together must agree.
		lock := flock.New(filepath.Join(filepath.Dir(path), ".aliases-lock"))
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = lock.Lock()
		}
		if err == nil {
			given, err = update(path, class)
			err = errors.Join(err, lock.Unlock())
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep the students' aliases: %w; set aliases in %s to another file", err, gamelog.SettingsFileName)
	}
	return given, nil
}

func update(path string, class Class) ([]Name, error) {
	t, err := stored.Read[table](path, "a file of aliases", version)
	if err != nil {
		return nil, err
	}
	t.Version = version
	people := t.add(class.Entries)
	taken := map[string]bool{}
	for _, person := range t.People {
		for _, name := range append([]string{person.Alias}, person.Chosen...) {
			taken[names.Key(name)] = true
		}
	}
	for _, name := range class.Guests {
		taken[names.Key(name)] = true
	}
	random := rand.New(rand.NewChaCha8(sha256.Sum256(class.Secret)))
	for i := range t.People {
		if person := &t.People[i]; person.Alias == "" {
			person.Alias = newAlias(random, taken)
		}
	}
	given := publicNames(class, people)
	return given, errors.Join(stored.Write(path, t), os.Chmod(path, 0o600))
}

// add returns the people behind each of the entries, and adds those who are new.
func (t *table) add(entries []Entry) (people [][]*holder) {
	var (
		directory roster.Directory
		week      []roster.Student
		ends      []int
	)
	run := 1
	for _, person := range t.People {
		directory.People = append(directory.People, person.Students)
		run = max(run, person.LastRun+1)
	}
	// The file outlives a term, and a namesake from an earlier class must not cost a student their alias.
	directory.Prefer = func(a, b int) int { return t.People[a].LastRun - t.People[b].LastRun }
	for _, e := range entries {
		week = append(week, e.Students...)
		if len(e.Students) == 0 {
			week = append(week, roster.Student{Name: e.Name, System: "unmatched"})
		}
		ends = append(ends, len(week))
	}
	places := directory.Add(week)
	t.People = append(t.People, make([]holder, len(directory.People)-len(t.People))...)
	for i, students := range directory.People {
		t.People[i].Students = students
	}
	start := 0
	for _, end := range ends {
		// Partners go by the alias of the one who was known first, whatever order a roster has them in.
		var own []*holder
		for _, place := range slices.Sorted(slices.Values(places[start:end])) {
			t.People[place].LastRun = run
			own = append(own, &t.People[place])
		}
		people = append(people, own)
		start = end
	}
	return people
}

// newAlias draws a name that is not taken, and takes it.
func newAlias(random *rand.Rand, taken map[string]bool) string {
	adjectives := strings.Fields(`
		Amber Azure Bold Brave Bright Brisk Bronze Calm Clever Cobalt Copper Coral Crimson Daring Eager Emerald
		Fearless Gallant Gentle Golden Hardy Indigo Jade Jolly Keen Lively Lucky Merry Misty Nimble Noble Plucky Quiet
		Rapid Scarlet Silver Steady Stormy Swift Violet`)
	animals := strings.Fields(`
		Albatross Anchovy Barracuda Beluga Cormorant Crab Curlew Dolphin Eel Gannet Grouper Gull Halibut Heron Herring
		Lobster Mackerel Manatee Marlin Narwhal Nautilus Octopus Orca Osprey Otter Pelican Penguin Petrel Porpoise
		Puffin Salmon Seal Shark Squid Stingray Sturgeon Tern Tuna Turtle Walrus`)
	const triesWithoutNumber = 20
	for try := 0; ; try++ {
		alias := adjectives[random.IntN(len(adjectives))] + " " + animals[random.IntN(len(animals))]
		if try >= triesWithoutNumber {
			alias += fmt.Sprint(" ", 2+random.IntN(try))
		}
		if !taken[names.Key(alias)] {
			taken[names.Key(alias)] = true
			return alias
		}
	}
}
