package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"battleship/internal/textfile"
)

// A stamp begins each JSON file of a results folder.
type stamp struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A jsonFormat describes one kind of JSON file.
type jsonFormat struct {
	stamp
	maxBytes int64
	// advice says what to do about a damaged file.
	advice string
}

// readJSON returns the content of a file, or nil if there is no such file.
func readJSON[Content interface{ validate() error }](format jsonFormat, path string) (*Content, error) {
	text, err := textfile.Read(path, format.maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	// The stamp is read alone first, because a newer version may change every other field.
	var found stamp
	err = json.Unmarshal([]byte(text), &found)
	if found.Version > format.Version {
		return nil, fmt.Errorf("%s is of version %d, and this battleship reads only up to %d: use a newer one", path, found.Version, format.Version)
	}
	if err == nil && found.Format != format.Format {
		err = fmt.Errorf("its format is not %s", format.Format)
	}
	var content Content
	if err == nil {
		err = json.Unmarshal([]byte(text), &content)
	}
	if err == nil {
		err = content.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w): %s", path, err, format.advice)
	}
	return &content, nil
}

func writeJSON[Content overrides | gradesRecord](f *Folder, name string, content Content) error {
	text, err := json.MarshalIndent(content, "", "  ")
	if err != nil {
		return err
	}
	return f.write(name, append(text, '\n'))
}
