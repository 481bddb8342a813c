package gamelog

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"os"

	"battleship/internal/atomicfile"
)

// Write makes or replaces a log, whole or not at all. The games may be read
// from the log that it replaces.
func Write(path string, header Header, games iter.Seq2[Game, error]) error {
	header.Format, header.Version = format, version
	return atomicfile.Write(path, func(w io.Writer) error {
		lines := json.NewEncoder(w)
		if err := lines.Encode(header); err != nil {
			return err
		}
		for game, err := range games {
			if err == nil {
				err = lines.Encode(game.Line())
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// An Appender adds games to a log that Write made.
type Appender struct{ file *os.File }

// Append opens a log for more games.
func Append(path string) (Appender, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return Appender{file}, err
}

// Add hands a game to the operating system in one write, so that a kill loses
// nothing and a full disk tears only the last line. Add no more after an error.
func (a Appender) Add(game Game) error { return json.NewEncoder(a.file).Encode(game.Line()) }

// Close puts the log safely on disk.
func (a Appender) Close() error { return errors.Join(a.file.Sync(), a.file.Close()) }
