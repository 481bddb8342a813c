package intake

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"battleship/internal/class/roster"
	"battleship/internal/textfile"
)

// gradescope is a folder for each submission, and a file that says whose each is.
type gradescope struct{}

type gradescopeRecord struct {
	Submitters []struct {
		Name  string `yaml:":name"`
		ID    string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
	// Created is a node because Ruby may write a time as an object.
	Created yaml.Node `yaml:":created_at"`
}

func (r gradescopeRecord) createdAt() string {
	var object struct {
		UTC yaml.Node `yaml:"utc"`
	}
	if r.Created.Decode(&object) == nil {
		return object.UTC.Value
	}
	return r.Created.Value
}

func (gradescope) take(d download, items []item) (taken []submission, rest []item, err error) {
	at := slices.IndexFunc(items, func(i item) bool { return i.name == "submission_metadata.yml" && !i.isFolder() })
	if at < 0 {
		return nil, items, nil
	}
	records, err := readGradescopeRecords(items[at])
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", items[at].name, err)
	}
	for _, i := range slices.Concat(items[:at], items[at+1:]) {
		record := records[i.name]
		if len(record.Submitters) == 0 {
			rest = append(rest, i)
			continue
		}
		s := submission{label: i.name, from: "Gradescope"}
		s.at, _ = parseTime(record.createdAt(), d.zone) // without a time, the deadline's note says so
		for _, who := range record.Submitters {
			student := roster.Student{Name: strings.TrimSpace(who.Name), ID: who.ID, Email: who.Email, System: roster.Gradescope}
			s.senders = append(s.senders, sender{Student: student})
		}
		s.add(i)
		taken = append(taken, s)
	}
	return taken, rest, nil
}

func readGradescopeRecords(file item) (map[string]gradescopeRecord, error) {
	const limit = 32 << 20
	if file.size > limit {
		return nil, fmt.Errorf("it is larger than %d MiB: export one assignment", limit>>20)
	}
	data, err := file.read(limit)
	if err != nil {
		return nil, err
	}
	// Decoding straight into a map would compare every key with every other.
	var document yaml.Node
	records := map[string]gradescopeRecord{}
	if err = yaml.Unmarshal([]byte(textfile.Decode(data)), &document); err == nil && len(document.Content) > 0 {
		for pairs := document.Content[0].Content; len(pairs) > 1 && err == nil; pairs = pairs[2:] {
			var record gradescopeRecord
			err = pairs[1].Decode(&record)
			records[pairs[0].Value] = record
		}
	}
	if err == nil && len(records) == 0 {
		err = errors.New("it lists no submissions")
	}
	if err != nil {
		return nil, fmt.Errorf("it cannot be read (%w): export the submissions again", err)
	}
	return records, nil
}
