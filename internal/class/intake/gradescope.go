package intake

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
	"battleship/internal/textfile"
)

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

// gradescope is a folder for each submission, and a file that says whose each is.
func gradescope(c course, _ string, items []source.Item) (sorted sorting, _ error) {
	at := slices.IndexFunc(items, func(i source.Item) bool { return i.Name == "submission_metadata.yml" && !i.IsDir() })
	if at < 0 {
		return sorting{rest: items}, nil
	}
	records, err := readGradescopeRecords(items[at])
	if err != nil {
		return sorted, fmt.Errorf("%s: %w", items[at].Name, err)
	}
	for _, i := range slices.Concat(items[:at], items[at+1:]) {
		record := records[i.Name]
		if len(record.Submitters) == 0 {
			sorted.rest = append(sorted.rest, i)
			continue
		}
		s := record.submission(i.Name, c.zone)
		s.add(i)
		sorted.found = append(sorted.found, s)
		delete(records, i.Name)
	}
	for _, folder := range slices.Sorted(maps.Keys(records)) {
		if s := records[folder].submission(folder, c.zone); len(s.senders) > 0 {
			s.damage = "the export lists " + folder + ", but does not hold it"
			sorted.found = append(sorted.found, s)
		}
	}
	return sorted, nil
}

func (r gradescopeRecord) submission(folder string, zone *time.Location) submission {
	s := submission{label: folder, system: roster.Gradescope, arrival: arrivalAt(parseTime(r.createdAt(), zone))}
	for _, who := range r.Submitters {
		student := roster.Student{Name: strings.TrimSpace(who.Name), ID: who.ID, Email: who.Email, System: roster.Gradescope}
		s.senders = append(s.senders, sender{Student: student})
	}
	return s
}

func readGradescopeRecords(file source.Item) (map[string]gradescopeRecord, error) {
	const limit = 32 << 20
	if file.Size > limit {
		return nil, fmt.Errorf("it is larger than %d MiB: export one assignment", limit>>20)
	}
	data, err := file.Read(limit)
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
