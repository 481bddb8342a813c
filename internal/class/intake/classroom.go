package intake

import (
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// classroom is GitHub Classroom's SLUG-submissions, with a folder SLUG-LOGIN or
// LOGIN for each repository. LOGIN may be a team's name.
type classroom struct{}

func (classroom) take(d download, items []item) (taken []submission, rest []item, err error) {
	prefix, ok := repositoryPrefix(d, items)
	if !ok {
		return nil, items, nil
	}
	for _, i := range items {
		login, ok := strings.CutPrefix(i.name, prefix)
		if !ok || !i.isFolder() || login == "" || holdsResults(i, 1) {
			rest = append(rest, i)
			continue
		}
		who := roster.Student{Name: login, Login: login, System: roster.GitHubClassroom}
		s := submission{label: i.name, from: "GitHub Classroom", senders: []sender{{Student: who}}}
		s.add(i)
		taken = append(taken, s)
	}
	return taken, rest, nil
}

// repositoryPrefix returns "SLUG-" or "". A slug and a login can both hold
// hyphens, so it is the prefix that leaves the most names on the roster.
func repositoryPrefix(d download, items []item) (prefix string, ok bool) {
	if slug, ok := strings.CutSuffix(d.name, "-submissions"); ok && slices.ContainsFunc(items, func(i item) bool {
		return i.isFolder() && strings.HasPrefix(i.name, slug+"-")
	}) {
		return slug + "-", true
	}
	if d.roster.System != roster.GitHubClassroom {
		return "", false
	}
	known := map[string]bool{}
	for _, row := range d.roster.Rows {
		known[names.Letters(row.Student.Login)], known[names.Letters(row.Team)] = true, true
	}
	delete(known, "")
	votes := map[string]int{}
	for _, i := range items {
		for at := range i.name {
			if start := i.name[:at]; i.isFolder() && (at == 0 || i.name[at-1] == '-') && known[names.Letters(i.name[at:])] {
				if votes[start]++; votes[start] > votes[prefix] {
					prefix = start
				}
			}
		}
	}
	return prefix, len(votes) > 0
}
