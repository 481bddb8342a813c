// Package pack writes the champion as one file to hand in: a binary, or Go source.
package pack

import (
	"bytes"
	_ "embed" // for the source
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/atomicfile"
	"battleship/internal/study/scout"
)

// entrySource is the command in internal/cmd/entry, with all that it uses.
//
//go:generate go run ../../cmd/bundle -out entry.go.txt battleship/internal/cmd/entry
//go:embed entry.go.txt
var entrySource string

// emptyDossier is the declaration in entrySource that takes a dossier.
const emptyDossier = "const packedDossier = ``"

// Source writes the champion as one Go file. The book may be nil.
func Source(out string, book *scout.Book) error {
	if filepath.Ext(out) != ".go" || strings.HasSuffix(out, "_test.go") {
		return fmt.Errorf("the go command would not build %s: give a name such as entry.go", out)
	}
	source := entrySource
	if book != nil {
		// Mail programs break long lines.
		lines := slices.Collect(slices.Chunk(base64.StdEncoding.AppendEncode(nil, book.Portable()), 100))
		source = strings.Replace(source, emptyDossier, "const packedDossier = `\n"+string(bytes.Join(lines, []byte("\n")))+"`", 1)
	}
	return create(out, []byte(source), 0o644)
}

// Binary writes a copy of a battleship binary that carries the book, and
// returns its path: a Windows program gets the .exe that it needs to run.
func Binary(binary, out string, book *scout.Book) (string, error) {
	packed, err := scout.WithDossier(binary, book)
	if err != nil {
		return "", err
	}
	if bytes.HasPrefix(packed, []byte("MZ")) && !strings.EqualFold(filepath.Ext(out), ".exe") {
		out += ".exe"
	}
	return out, create(out, packed, 0o755)
}

func create(path string, data []byte, mode os.FileMode) error {
	if _, err := os.Lstat(path); err == nil {
		return errors.New(path + " already exists: remove it, or choose another name")
	}
	err := atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	return os.Chmod(path, mode)
}
