package results

import (
	"cmp"
	"os"
	"path/filepath"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
)

// A Regrade computes results again from stored logs, merging shards.
type Regrade struct {
	// Logs names results folders or their logs.
	Logs []string
	// Out and Stem name a new folder, as for Create. One results folder is
	// regraded in place, unless Out is another.
	Out, Stem string
	// Those of these that are set replace what is stored.
	Title, Assignment string
	Grading           *grade.Weights
	Roster            *roster.Roster
}

// Open returns the folder, holding the log to compute results from. If that
// changed a log's weights, it also returns what KeepGrades does.
func (r Regrade) Open() (folder *Folder, earlier string, err error) {
	inPlace := len(r.Logs) == 1 && isFolder(r.Logs[0]) && (r.Out == "" || sameFile(r.Out, r.Logs[0]))
	// Logs that do not belong together are refused before any folder is made.
	if _, _, err := gamelog.Merge(r.Logs...); err != nil {
		return nil, "", err
	}
	if inPlace {
		folder, err = Open(r.Logs[0])
	} else {
		folder, err = Create(r.Out, r.Stem)
	}
	if err != nil {
		return nil, "", err
	}
	if earlier, err = r.writeLog(folder, inPlace); err == nil {
		err = folder.KeepRoster(r.Roster)
	}
	if err != nil {
		folder.Close()
		return nil, "", err
	}
	return folder, earlier, nil
}

func (r Regrade) writeLog(folder *Folder, inPlace bool) (earlier string, err error) {
	stored, games, err := gamelog.Merge(r.Logs...)
	if err != nil {
		return "", err
	}
	header := stored
	header.Title, header.Assignment = cmp.Or(r.Title, stored.Title), cmp.Or(r.Assignment, stored.Assignment)
	header.Grading = *cmp.Or(r.Grading, &stored.Grading)
	if !inPlace {
		if err := gamelog.Write(folder.Path(gamelog.FileName), header, games); err != nil {
			return "", err
		}
		return "", folder.copyFrom(r.Logs)
	}
	if header.Title == stored.Title && header.Assignment == stored.Assignment && header.Grading == stored.Grading {
		return "", nil
	}
	if earlier, err = folder.KeepGrades(header.Grading); err != nil {
		return "", err
	}
	return earlier, gamelog.Write(folder.Path(gamelog.FileName), header, games)
}

// copyFrom takes over the roster, the overrides and the extra games that are kept beside some logs.
func (f *Folder) copyFrom(logs []string) error {
	if extra, err := os.ReadFile(filepath.Join(folderOf(logs[0]), gamelog.ExtraFileName)); err == nil && len(logs) == 1 {
		if err := f.write(gamelog.ExtraFileName, extra); err != nil {
			return err
		}
	}
	var all overrides
	for _, log := range logs {
		class, err := readRoster(folderOf(log))
		if err == nil {
			err = f.KeepRoster(class)
		}
		if err != nil {
			return err
		}
		stored, err := readOverrides(folderOf(log))
		if err != nil {
			return err
		}
		all.Changes = append(all.Changes, stored.Changes...)
	}
	if all.Changes == nil {
		return nil
	}
	return f.writeOverrides(all)
}

// folderOf returns the results folder of a path that names one, or its log.
func folderOf(path string) string {
	if isFolder(path) {
		return path
	}
	return filepath.Dir(path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
