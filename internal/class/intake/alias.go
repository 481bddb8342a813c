package intake

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"battleship/internal/atomicfile"
	"battleship/internal/class/roster"
	"battleship/internal/names"
	"battleship/internal/textfile"
)

const aliasVersion = 1

// An aliasTable is the file that keeps each student's alias. Aliases are drawn
// at random, so that nothing but this file tells whose each is.
type aliasTable struct {
	Version int           `json:"version"`
	People  []aliasHolder `json:"people"`
}

type aliasHolder struct {
	Alias string `json:"alias"`
	// Chosen has the names from entry.toml that they were the first to use.
	Chosen []string `json:"chosen,omitempty"`
	// LastRun numbers the latest run that listed them.
	LastRun int `json:"last_run,omitempty"`
	// Students has the person as each roster has given them.
	Students []roster.Student `json:"students"`
}

// giveAliases sets the public name of each of the class's entries.
func (r *reader) giveAliases() error {
	if r.DryRun {
		return nil
	}
	paths := []string{r.AliasFile}
	if r.AliasFile == "" {
		paths = []string{filepath.Join(filepath.Dir(filepath.Clean(r.Out)), ".battleship-aliases.json")}
		if dir, err := os.UserConfigDir(); err == nil {
			paths = slices.Insert(paths, 0, filepath.Join(dir, "battleship", "aliases.json"))
		}
	}
	var err error
	for _, path := range paths {
		// Shards that start together must agree.
		lock := flock.New(filepath.Join(filepath.Dir(path), ".aliases-lock"))
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = lock.Lock()
		}
		if err == nil {
			err = errors.Join(r.updateAliases(path), lock.Unlock())
			break
		}
	}
	if err != nil {
		return fmt.Errorf("cannot keep the students' aliases: %w; set aliases in %s to another file", err, settingsFile)
	}
	return nil
}

func (r *reader) updateAliases(path string) error {
	table, err := readAliases(path)
	if err != nil {
		return err
	}
	people := table.add(r.class)
	taken := map[string]bool{}
	for _, person := range table.People {
		for _, name := range append([]string{person.Alias}, person.Chosen...) {
			taken[names.Key(name)] = true
		}
	}
	for i := range table.People {
		if person := &table.People[i]; person.Alias == "" {
			person.Alias = newAlias(taken)
		}
	}
	for i, own := range people {
		r.class.Records[i].Alias = own[0].Alias
	}
	r.useChosenNames(people)
	err = atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(table)
	})
	return errors.Join(err, os.Chmod(path, 0o600))
}

func readAliases(path string) (*aliasTable, error) {
	const maxFileBytes = 64 << 20
	table := &aliasTable{Version: aliasVersion}
	text, err := textfile.Read(path, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return table, nil
	}
	if err != nil {
		return nil, err
	}
	table.Version = 0
	switch err = json.Unmarshal([]byte(text), table); {
	case table.Version > aliasVersion:
		return nil, fmt.Errorf("%s is of version %d, which needs a newer battleship", path, table.Version)
	case err != nil || table.Version < 1:
		return nil, fmt.Errorf("%s is damaged, or is not a file of aliases (without it, everyone gets a new alias)", path)
	}
	return table, nil
}

// add returns the people behind each of a class's works, and adds those who are new.
func (t *aliasTable) add(c *Class) (people [][]*aliasHolder) {
	var (
		directory roster.Directory
		week      []roster.Student
		ends      []int
	)
	run := 1
	for _, person := range t.People {
		directory.People, run = append(directory.People, person.Students), max(run, person.LastRun+1)
	}
	// The file outlives a term, and a namesake from an earlier class must not cost a student their alias.
	directory.Prefer = func(a, b int) int { return t.People[a].LastRun - t.People[b].LastRun }
	for _, record := range c.Records[:len(c.works)] {
		if week = append(week, record.Students...); len(record.Students) == 0 {
			week = append(week, roster.Student{Name: record.Name, System: "unmatched"})
		}
		ends = append(ends, len(week))
	}
	places := directory.Add(week)
	t.People = append(t.People, make([]aliasHolder, len(directory.People)-len(t.People))...)
	for i, students := range directory.People {
		t.People[i].Students = students
	}
	start := 0
	for _, end := range ends {
		// Partners go by the alias of the one who was known first, whatever order a roster has them in.
		var own []*aliasHolder
		for _, place := range distinct(places[start:end]) {
			own, t.People[place].LastRun = append(own, &t.People[place]), run
		}
		people, start = append(people, own), end
	}
	return people
}

// newAlias draws a name that is not taken, and takes it.
func newAlias(taken map[string]bool) string {
	adjectives := strings.Fields(`Amber Azure Bold Brave Bright Brisk Bronze Calm Clever Cobalt Copper Coral Crimson Daring Eager Emerald
		Fearless Gallant Gentle Golden Hardy Indigo Jade Jolly Keen Lively Lucky Merry Misty Nimble Noble Plucky Quiet Rapid Scarlet Silver Steady Stormy Swift Violet`)
	animals := strings.Fields(`Albatross Anchovy Barracuda Beluga Cormorant Crab Curlew Dolphin Eel Gannet Grouper Gull Halibut Heron Herring Lobster
		Mackerel Manatee Marlin Narwhal Nautilus Octopus Orca Osprey Otter Pelican Penguin Petrel Porpoise Puffin Salmon Seal Shark Squid Stingray Sturgeon Tern Tuna Turtle Walrus`)
	const triesWithoutNumber = 20
	for try := 0; ; try++ {
		alias := adjectives[rand.IntN(len(adjectives))] + " " + animals[rand.IntN(len(animals))]
		if try >= triesWithoutNumber {
			alias += fmt.Sprint(" ", 2+rand.IntN(try))
		}
		if !taken[names.Key(alias)] {
			taken[names.Key(alias)] = true
			return alias
		}
	}
}
