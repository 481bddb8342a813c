// Package stored reads and writes small JSON files that carry a version.
package stored

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"battleship/internal/atomicfile"
	"battleship/internal/textfile"
)

// Read returns the document in a file, or a zero one if there is no file. The file's
// "version" must be from 1 to newest. Errors call the file kind, such as "a file of aliases".
func Read[Document any](path, kind string, newest int) (document Document, _ error) {
	const maxFileBytes = 64 << 20
	text, err := textfile.Read(path, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return document, nil
	}
	if err != nil {
		return document, err
	}
	var head struct {
		Version int `json:"version"`
	}
	err = errors.Join(json.Unmarshal([]byte(text), &head), json.Unmarshal([]byte(text), &document))
	switch {
	case head.Version > newest:
		return document, fmt.Errorf("%s is of version %d, which needs a newer battleship", path, head.Version)
	case err != nil || head.Version < 1:
		return document, fmt.Errorf("%s is damaged, or is not %s: put back a good copy, or remove it and lose what it held", path, kind)
	}
	return document, nil
}

// Write replaces a file with a document, whole or not at all.
func Write[Document any](path string, document Document) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(document)
	})
}
