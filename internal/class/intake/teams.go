package intake

import (
	"path"
	"regexp"
	"strconv"
	"sync"
)

var versionFolder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^((?:.*?/)??)Version (\d{1,6})/`) })

// versionsIn returns the attempts in a student's folder from Microsoft Teams, which has
// ASSIGNMENT/Version N for each. Any other submission is one attempt.
func versionsIn(s submission) []submission {
	var versions sorting
	for _, file := range s.files {
		match := versionFolder().FindStringSubmatch(file.Name)
		if match == nil || !s.isPlain() {
			return []submission{s}
		}
		first := s
		first.label = path.Join(s.label, match[0])
		first.files = nil
		first.arrival.series = path.Join(s.label, match[1])
		first.arrival.version, _ = strconv.Atoi(match[2]) // it is a few digits
		versions.at(match[0], first).add(file.Named(file.Name[len(match[0]):]))
	}
	if versions.found == nil {
		return []submission{s}
	}
	return versions.found
}
