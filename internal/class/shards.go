package class

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/draw"
)

// A shardSet is the folders that are given to a merge.
type shardSet struct {
	weeks []*record.Week
	// count is the number of shards that the tournament was split into, or 0 if no week is a shard.
	count int
	// folders has the folder of each shard, by its index.
	folders map[int]string
	// empty holds the paths that have no week, as that of a shard which never began.
	empty []string
}

// loadShards reads some results folders. One with no week is an error, unless another is a shard.
func loadShards(paths []string) (shardSet, error) {
	c := shardSet{folders: map[int]string{}}
	var noWeek error
	for _, path := range paths {
		week, err := record.Load(path)
		if errors.Is(err, record.ErrNoWeek) {
			noWeek = cmp.Or(noWeek, err)
			c.empty = append(c.empty, path)
			continue
		}
		if err != nil {
			return c, err
		}
		c.weeks = append(c.weeks, week)
		shard := week.Terms.Shard
		c.count = cmp.Or(c.count, shard.Count)
		if c.count > 0 && shard.Count == c.count {
			c.folders[shard.Index] = week.Dir
		}
	}
	if c.count == 0 {
		return c, noWeek
	}
	return c, nil
}

// notes names each shard that is lost or unfinished in the merged week of a run, with the command that plays it alone.
func (c shardSet) notes(r *run) []string {
	var notes []string
	for _, path := range c.empty {
		notes = append(notes, fmt.Sprintf("There is no tournament in %s, so it was left out.", path))
	}
	if c.count == 0 || r.IsFinal() || r.Terms.Shard != (gamelog.Shard{}) {
		return notes
	}
	missing := map[int]int{}
	schedule, isMissing := r.Lineup().Schedule(), r.isMissing()
	for _, players := range r.unfinished(everyProgram, r.Terms.Rounds) {
		for round := range r.Terms.Rounds {
			if isMissing(players, round) {
				missing[(schedule.Number(players, round)-1)%c.count+1]++
			}
		}
	}
	for _, index := range slices.Sorted(maps.Keys(missing)) {
		shard := gamelog.Shard{Index: index, Count: c.count}
		if folder, found := c.folders[index]; found {
			notes = append(notes, fmt.Sprintf("Shard %v lacks %s. Finish it with: %s", shard, draw.Plural(missing[index], "game"), ResumeCommand(r.Terms, folder)))
		} else {
			notes = append(notes, fmt.Sprintf("Shard %v is missing. Play it alone with: %s", shard, shardCommand(r.Terms, shard, c.folderFor(index))))
		}
	}
	if len(missing) > 0 {
		notes = append(notes, "Then give this folder and those shards to battleship report. Or resume this folder, which plays all the missing games.")
	}
	return notes
}

// folderFor names the folder of a lost shard like those of the others, if they end in their indexes.
func (c shardSet) folderFor(index int) string {
	for other := 1; other <= c.count; other++ {
		if stem, numbered := strings.CutSuffix(filepath.Clean(c.folders[other]), strconv.Itoa(other)); numbered {
			return stem + strconv.Itoa(index)
		}
	}
	return "shard-" + strconv.Itoa(index)
}

// ResumeCommand returns the command that plays all that the week in a folder lacks.
func ResumeCommand(terms gamelog.Terms, folder string) string {
	return tournamentCommand(terms, "--resume", "--out", folder)
}

// shardCommand gives every setting that shapes the games, so that the shard will merge with the others.
func shardCommand(terms gamelog.Terms, shard gamelog.Shard, folder string) string {
	var words []string
	flag := func(name, value string) {
		if value != "" {
			words = append(words, name, value)
		}
	}
	if terms.Source.Dir != "" {
		words = append(words, terms.Source.Dir)
	}
	for _, player := range terms.Source.With {
		flag("--with", player)
	}
	flag("--roster", terms.Source.Roster)
	flag("--config", terms.Source.Config)
	if !terms.Deadline.IsZero() {
		flag("--deadline", terms.Deadline.Format(time.RFC3339))
	}
	flag("--assignment", terms.Assignment)
	flag("--seed", strconv.FormatUint(terms.Seed, 10))
	flag("--games", strconv.Itoa(terms.Rounds))
	flag("--move-time", terms.MoveTime.String())
	flag("--start-time", terms.StartTime.String())
	flag("--audit", strconv.Itoa(terms.Audit))
	if terms.Scouting {
		words = append(words, "--scouting")
	}
	flag("--shard", shard.String())
	flag("--out", folder)
	return tournamentCommand(terms, words...)
}

func tournamentCommand(terms gamelog.Terms, words ...string) string {
	words = slices.Concat([]string{"battleship", "tournament"}, words)
	if terms.Unconfined {
		words = append(words, "--unconfined")
	}
	for i, word := range words {
		words[i] = draw.ShellWord(word)
	}
	return strings.Join(words, " ")
}
