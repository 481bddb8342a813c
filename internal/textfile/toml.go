package textfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// A TOMLFormat is one kind of settings file that people type, as its errors describe it.
type TOMLFormat struct {
	Version  int    // the newest that can be read
	Keys     string // completes "the settings are"
	Examples string // completes "write each setting once, as in"
}

// DecodeTOML sets the fields of a struct that the text has keys for, and refuses
// any other key. An error names the line and the fix.
func DecodeTOML[Settings any](format TOMLFormat, text string, into *Settings) error {
	// Word processors and web pages change quotes and spaces. In a file that is valid as it is, they stay.
	var versioned struct{ Version int }
	if toml.Unmarshal([]byte(text), &versioned) != nil {
		plain := strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "\u00a0", " ").Replace(text)
		if toml.Unmarshal([]byte(plain), &versioned) == nil {
			text = plain
		}
	}
	if versioned.Version > format.Version {
		return fmt.Errorf("it is of version %d, and this battleship reads only up to %d: use a newer one", versioned.Version, format.Version)
	}
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: there is no setting %.40q: the settings are %s", line, strings.Join(unknown.Errors[0].Key(), "."), format.Keys)
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		lines := strings.Split(text, "\n")
		return fmt.Errorf("line %d: cannot read %.60q: write each setting once, as in %s", line, lines[min(line, len(lines))-1], format.Examples)
	}
	return err
}
