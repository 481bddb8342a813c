package intake

import (
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
	"battleship/internal/names"
)

// classroom is GitHub Classroom's SLUG-submissions, with a folder SLUG-LOGIN or
// LOGIN for each repository. LOGIN may be a team's name.
func classroom(c course, folder string, items []source.Item) (sorted sorting, _ error) {
	prefix, ok := c.repositoryPrefix(folder, items)
	if !ok {
		return sorting{rest: items}, nil
	}
	for _, i := range items {
		login, ok := strings.CutPrefix(i.Name, prefix)
		if !ok || !i.IsDir() || login == "" || holdsResults(i, 1) {
			sorted.rest = append(sorted.rest, i)
			continue
		}
		who := roster.Student{Name: login, Login: login, System: roster.GitHubClassroom}
		s := submission{label: i.Name, system: who.System, senders: []sender{{Student: who}}}
		s.add(i)
		sorted.found = append(sorted.found, s)
	}
	return sorted, nil
}

// repositoryPrefix returns "SLUG-" or "". A slug and a login can both hold
// hyphens, so it is the prefix that leaves the most names on the roster.
func (c course) repositoryPrefix(folder string, items []source.Item) (prefix string, ok bool) {
	if slug, ok := strings.CutSuffix(folder, "-submissions"); ok && slices.ContainsFunc(items, func(i source.Item) bool {
		return i.IsDir() && strings.HasPrefix(i.Name, slug+"-")
	}) {
		return slug + "-", true
	}
	if c.roster.System != roster.GitHubClassroom {
		return "", false
	}
	known := map[string]bool{}
	for _, row := range c.roster.Rows {
		known[names.Letters(row.Student.Login)] = true
		known[names.Letters(row.Team)] = true
	}
	delete(known, "")
	votes := map[string]int{}
	for _, i := range items {
		for at := range i.Name {
			if !i.IsDir() || at > 0 && i.Name[at-1] != '-' || !known[names.Letters(i.Name[at:])] {
				continue
			}
			votes[i.Name[:at]]++
			if votes[i.Name[:at]] > votes[prefix] {
				prefix = i.Name[:at]
			}
		}
	}
	return prefix, len(votes) > 0
}
