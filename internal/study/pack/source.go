package pack

import (
	"bytes"
	_ "embed" // for the source
	"encoding/base64"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// OldestGo is the oldest release of Go that builds the packed source.
const OldestGo = "1.23"

// entrySource is the command in internal/cmd/entry, with all that it uses.
//
//go:generate go run ../../cmd/bundle -out entry.go.txt battleship/internal/cmd/entry
//go:embed entry.go.txt
var entrySource string

// Source writes the entry as one Go file.
func Source(out string, entry Entry) error {
	if filepath.Ext(out) != ".go" || strings.HasSuffix(out, "_test.go") {
		return fmt.Errorf("the go command would not build %s: give a name such as entry.go", out)
	}
	// The constraint makes an older compiler say which Go the file needs.
	source := fmt.Sprintf("//go:build go%[1]s\n\n// This file needs Go %[1]s or later, and nothing else.\n\n", OldestGo) + entrySource
	source = setConstant(source, "packedTarget", entry.Player.Target)
	source = setConstant(source, "packedPlace", entry.Player.Place)
	source = setConstant(source, "packedDossier", base64Lines(entry.Dossier))
	return create(out, []byte(source), 0o644)
}

// setConstant gives a value to one of the constants that internal/cmd/entry leaves empty.
func setConstant(source, name, value string) string {
	declaration := "const " + name + " = "
	return strings.Replace(source, declaration+"``", declaration+"`"+value+"`", 1)
}

// base64Lines encodes text in short lines, since mail programs break long ones.
func base64Lines(text string) string {
	encoded := base64.StdEncoding.AppendEncode(nil, []byte(text))
	return string(bytes.Join(slices.Collect(slices.Chunk(encoded, 100)), []byte("\n")))
}
