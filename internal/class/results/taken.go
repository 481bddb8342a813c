package results

import (
	"os"
	"path/filepath"

	"battleship/internal/class/gamelog"
)

// RefuseTaken returns ErrTaken if a folder holds results. It makes and locks nothing.
func RefuseTaken(dir string) error {
	for _, name := range []string{gamelog.FileName, StandingsFile, ReportFile, GradebookFile, overridesFile} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return taken(dir, name)
		}
	}
	return nil
}
