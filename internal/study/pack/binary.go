package pack

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"battleship/internal/entry/builtin"
)

// A binary carries attachments after its own last byte, where loaders do not
// look. Each is a text, its length in 8 little-endian bytes, and a mark that
// says what it is. The player comes first and the dossier last, and either may
// be missing.
const (
	playerMark  = "carries-a-player"
	dossierMark = "carries-a-dossier"
	lengthSize  = 8

	maxAttachment = 8 << 20
	maxProgram    = 256 << 20
)

// Binary writes a copy of a battleship binary that carries the entry, in place
// of any that it carried. It returns the copy's path, since a Windows program
// gets the .exe that it needs to run.
func Binary(from, out string, entry Entry) (string, error) {
	packed, err := readProgram(from)
	if err != nil {
		return "", err
	}
	attachments := [...]struct{ mark, text string }{{playerMark, entry.playerName()}, {dossierMark, entry.Dossier}}
	for _, a := range attachments {
		if a.text == "" {
			continue
		}
		// Any program that can find an attachment in itself has the mark among its constants.
		if !bytes.Contains(packed, []byte(a.mark)) {
			return "", notBattleship(from)
		}
		packed = append(packed, a.text...)
		packed = binary.LittleEndian.AppendUint64(packed, uint64(len(a.text)))
		packed = append(packed, a.mark...)
	}
	if bytes.HasPrefix(packed, []byte("MZ")) && !strings.EqualFold(filepath.Ext(out), ".exe") {
		out += ".exe"
	}
	return out, create(out, packed, 0o755)
}

// playerName is empty for the default player, which a binary need not carry.
func (e Entry) playerName() string {
	if e.Player == builtin.Default() {
		return ""
	}
	return e.Player.String()
}

func notBattleship(path string) error {
	return fmt.Errorf("%s is not a battleship program that can carry this entry: give a battleship of this version", path)
}

// readProgram returns a battleship binary without its attachments.
func readProgram(path string) ([]byte, error) {
	_, size, err := split(path)
	if err != nil {
		return nil, err
	}
	if size > maxProgram {
		return nil, notBattleship(path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	program := data[:min(int(size), len(data))]
	if !bytes.Contains(program, []byte(dossierMark)) {
		return nil, notBattleship(path)
	}
	return program, nil
}

// Carried returns the entry that a binary carries. With an error, and for a
// binary that was never packed, that is the default player with no dossier.
func Carried(path string) (Entry, error) {
	entry, _, err := split(path)
	if err != nil {
		return Entry{Player: builtin.Default()}, err
	}
	return entry, nil
}

// split returns the entry that a binary carries, and the size of the program before it.
func split(path string) (Entry, int64, error) {
	// A pipe or a device could block for ever.
	info, err := os.Stat(path)
	if err != nil {
		return Entry{}, 0, err
	}
	if !info.Mode().IsRegular() {
		return Entry{}, 0, notBattleship(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return Entry{}, 0, err
	}
	defer func() { _ = file.Close() }() // it was only read

	dossier, end, err := lastAttachment(file, info.Size(), dossierMark)
	if err != nil {
		return Entry{}, 0, err
	}
	name, end, err := lastAttachment(file, end, playerMark)
	if err != nil {
		return Entry{}, 0, err
	}
	entry := Entry{Player: builtin.Default(), Dossier: dossier}
	if name != "" {
		entry.Player, err = builtin.Parse(name)
	}
	if err != nil {
		return Entry{}, 0, fmt.Errorf("the player packed in %s is damaged: %w", path, err)
	}
	return entry, end, nil
}

// lastAttachment returns the text of the attachment that ends at an offset, and
// where it starts. If no attachment with the mark ends there, the text is empty.
func lastAttachment(file io.ReaderAt, end int64, mark string) (text string, start int64, err error) {
	trailer := make([]byte, lengthSize+len(mark))
	textEnd := end - int64(len(trailer))
	if textEnd < 0 {
		return "", end, nil
	}
	if _, err := file.ReadAt(trailer, textEnd); err != nil {
		return "", 0, err
	}
	if string(trailer[lengthSize:]) != mark {
		return "", end, nil
	}
	length := int64(min(binary.LittleEndian.Uint64(trailer), maxAttachment, uint64(textEnd)))
	var content strings.Builder
	content.Grow(int(length))
	_, err = io.Copy(&content, io.NewSectionReader(file, textEnd-length, length))
	return content.String(), textEnd - length, err
}

// OwnBinary returns the path of the running program.
func OwnBinary() string {
	if path, err := os.Executable(); err == nil {
		return path
	}
	return os.Args[0]
}
