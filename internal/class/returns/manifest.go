package returns

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"battleship/internal/class/standings"
)

const (
	manifestFile    = "manifest.json"
	manifestVersion = 1
)

// A manifest records what the return folder held when it was last written, so that a regrade can tell what changed.
type manifest struct {
	Version int `json:"version"`
	// Pages is keyed by the name of each page's file.
	Pages map[string]record `json:"pages"`
}

// A record is the feedback that one student was given.
type record struct {
	// Grade is empty for a student who is excused.
	Grade string `json:"grade"`
	// Digest is the SHA-256 of the page and of where it goes.
	Digest string `json:"sha256"`
	// Again says what has changed since the instructor last sent the feedback.
	Again change `json:"again,omitempty"`
}

type change string

const (
	unchanged change = ""
	newPage   change = "page"
	newGrade  change = "grade"
)

// readManifest returns nil if the folder has not been written before.
func readManifest(dir string) (*manifest, error) {
	path := filepath.Join(dir, manifestFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var m manifest
	if err := json.Unmarshal(text, &m); err != nil || m.Version != manifestVersion {
		return nil, fmt.Errorf("%s is damaged, or a newer battleship wrote it: delete it and run battleship report, which then cannot say what to send again", path)
	}
	// The instructor deletes the again folder to say that it has been sent.
	if _, err := os.Stat(filepath.Join(dir, againFolder)); err != nil {
		for name, r := range m.Pages {
			r.Again = unchanged
			m.Pages[name] = r
		}
	}
	return &m, nil
}

// newManifest records the deliveries, and how each differs from the earlier manifest, which may be nil.
func newManifest(deliveries []delivery, earlier *manifest) (manifest, error) {
	m := manifest{Version: manifestVersion, Pages: map[string]record{}}
	for _, d := range deliveries {
		page, err := os.ReadFile(d.Path)
		if err != nil {
			return m, err
		}
		digest := sha256.Sum256(fmt.Appendf(page, "%q %q %q", d.canvas, d.moodle, d.address))
		r := record{Grade: standings.Figure(d.Student.Grade), Digest: hex.EncodeToString(digest[:])}
		if earlier != nil {
			r.Again = r.changeSince(earlier.Pages[d.key()])
		}
		m.Pages[d.key()] = r
	}
	return m, nil
}

func (d delivery) key() string { return filepath.Base(d.Path) }

// changeSince keeps an earlier change that has not been sent yet.
func (r record) changeSince(earlier record) change {
	switch {
	case r.Grade != earlier.Grade || earlier.Again == newGrade:
		return newGrade
	case r.Digest != earlier.Digest:
		return newPage
	}
	return earlier.Again
}

func (m manifest) toSendAgain(deliveries []delivery) (again []delivery) {
	for _, d := range deliveries {
		if m.Pages[d.key()].Again != unchanged {
			again = append(again, d)
		}
	}
	return again
}

func (m manifest) write(dir string) error {
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return writeIfChanged(filepath.Join(dir, manifestFile), append(text, '\n'))
}
