package results

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
)

// A shardCheck finds the shards whose games are missing from a merge.
type shardCheck struct {
	// count is the number of shards that the tournament was split into, or 0 if no log is a shard.
	count int
	// logs holds the paths that have a log, and folders the folder of each shard among them, by its index.
	logs    []string
	folders map[int]string
	// empty holds the paths that have no log, as that of a shard which never began.
	empty []string
	// games counts the merged games, by their shard's index.
	games map[int]int
}

// checkShards reads the headers of some logs. A path with no log is an error, unless another is a shard.
func checkShards(paths []string) (*shardCheck, error) {
	c := &shardCheck{folders: map[int]string{}, games: map[int]int{}}
	var noLog error
	for _, path := range paths {
		header, err := gamelog.ReadHeader(path)
		if errors.Is(err, gamelog.ErrNoLog) {
			noLog = cmp.Or(noLog, err)
			c.empty = append(c.empty, path)
			continue
		}
		if err != nil {
			return nil, err
		}
		c.logs = append(c.logs, path)
		c.count = cmp.Or(c.count, header.Shard.Count)
		if c.count > 0 && header.Shard.Count == c.count {
			c.folders[header.Shard.Index] = folderOf(path)
		}
	}
	if c.count == 0 {
		return c, noLog
	}
	return c, nil
}

func (c *shardCheck) add(game gamelog.Game) {
	if c.count > 0 {
		c.games[(game.Number-1)%c.count+1]++
	}
}

// notes names each shard that is lost or unfinished, with the command that plays it alone.
// The header is that of the merged log, which is in the folder out.
func (c *shardCheck) notes(header gamelog.Header, out string) []string {
	var notes []string
	for _, path := range c.empty {
		notes = append(notes, fmt.Sprintf("There is no game log in %s, so it was left out.", path))
	}
	total := header.Schedule().Len()
	whole := true
	for index := 1; index <= min(c.count, total); index++ {
		shard := gamelog.Shard{Index: index, Count: c.count}
		scheduled := (total-index)/c.count + 1
		if c.games[index] >= scheduled {
			continue
		}
		whole = false
		if folder, found := c.folders[index]; found {
			notes = append(notes, fmt.Sprintf("Shard %v has only %s of its %s. Finish it with: %s",
				shard, draw.Grouped(c.games[index]), draw.Plural(scheduled, "game"), resumeCommand(header, folder)))
		} else {
			notes = append(notes, fmt.Sprintf("Shard %v is missing. Play it alone with: %s", shard, shardCommand(header, shard, c.folderFor(index))))
		}
	}
	if !whole && header.Shard == (gamelog.Shard{}) {
		notes = append(notes, "Then merge the shards again into a new folder. Or play all the missing games here with: "+resumeCommand(header, out))
	}
	return notes
}

// folderFor names the folder of a lost shard like those of the others, if they end in their indexes.
func (c *shardCheck) folderFor(index int) string {
	for other := 1; other <= c.count; other++ {
		if stem, numbered := strings.CutSuffix(filepath.Clean(c.folders[other]), strconv.Itoa(other)); numbered {
			return stem + strconv.Itoa(index)
		}
	}
	return "shard-" + strconv.Itoa(index)
}

func resumeCommand(header gamelog.Header, folder string) string {
	return tournamentCommand(header, "--resume", "--out", folder)
}

// shardCommand gives every setting that shapes the games, so that the shard will merge with the others.
func shardCommand(header gamelog.Header, shard gamelog.Shard, folder string) string {
	var words []string
	flag := func(name, value string) {
		if value != "" {
			words = append(words, name, value)
		}
	}
	if header.Source.Dir != "" {
		words = append(words, header.Source.Dir)
	}
	for _, player := range header.Source.With {
		flag("--with", player)
	}
	flag("--roster", header.Source.Roster)
	flag("--config", header.Source.Config)
	if !header.Deadline.IsZero() {
		flag("--deadline", header.Deadline.Format(time.RFC3339))
	}
	flag("--assignment", header.Assignment)
	flag("--seed", strconv.FormatUint(header.Seed, 10))
	flag("--games", strconv.Itoa(header.Rounds))
	flag("--move-time", header.MoveTime.String())
	flag("--start-time", header.StartTime.String())
	flag("--audit", strconv.Itoa(header.Audit))
	if header.Scouting {
		words = append(words, "--scouting")
	}
	flag("--shard", shard.String())
	flag("--out", folder)
	return tournamentCommand(header, words...)
}

func tournamentCommand(header gamelog.Header, words ...string) string {
	words = slices.Concat([]string{"battleship", "tournament"}, words)
	if header.Unconfined != nil && *header.Unconfined {
		words = append(words, "--unconfined")
	}
	for i, word := range words {
		words[i] = draw.ShellWord(word)
	}
	return strings.Join(words, " ")
}
