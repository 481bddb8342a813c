package scout

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"strings"
)

// A binary carries a dossier after its own last byte, where loaders do not look:
//
//	program | dossier | the dossier's length, 8 bytes little-endian | mark
const (
	carriedMark = "carries-a-dossier"
	trailerSize = int64(8 + len(carriedMark))
	maxProgram  = 256 << 20
)

// split returns a binary's program, and the dossier that it carries, which may be empty.
func split(file *os.File) (program, carried *io.SectionReader, err error) {
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	end, length := info.Size(), int64(0)
	var trailer [trailerSize]byte
	if _, err := file.ReadAt(trailer[:], end-trailerSize); err == nil && string(trailer[8:]) == carriedMark {
		end -= trailerSize
		length = int64(min(binary.LittleEndian.Uint64(trailer[:]), maxBytes, uint64(end)))
	}
	return io.NewSectionReader(file, 0, end-length), io.NewSectionReader(file, end-length, length), nil
}

// Carried returns the book that a binary carries, or nil.
func Carried(binaryPath string) (*Book, error) {
	file, err := os.Open(binaryPath)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	_, carried, err := split(file)
	if err != nil || carried.Size() == 0 {
		return nil, err
	}
	var text strings.Builder
	text.Grow(int(carried.Size()))
	if _, err := io.Copy(&text, carried); err != nil {
		return nil, err
	}
	return Parse(text.String(), "the dossier in "+binaryPath)
}

// WithDossier returns a copy of a binary that carries the book, in place of any that it carried.
func WithDossier(binaryPath string, book *Book) ([]byte, error) {
	file, err := os.Open(binaryPath)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	program, _, err := split(file)
	if err != nil {
		return nil, err
	}
	code, err := io.ReadAll(io.LimitReader(program, maxProgram))
	if err != nil {
		return nil, err
	}
	// Any program that can find a dossier in itself has the mark among its constants.
	if int64(len(code)) < program.Size() || !bytes.Contains(code, []byte(carriedMark)) {
		return nil, errors.New(binaryPath + " is not a battleship program that can carry a dossier: build one with go build")
	}
	dossier := book.Portable()
	return append(binary.LittleEndian.AppendUint64(append(code, dossier...), uint64(len(dossier))), carriedMark...), nil
}
