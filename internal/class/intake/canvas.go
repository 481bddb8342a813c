package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"battleship/internal/class/roster"
)

// canvas is a flat folder of NAME[_LATE]_USERID_FILEID_ORIGINAL, or with
// anonymous grading [LATE_]anon_ID_FILEID_ORIGINAL. NAME may be a group's.
type canvas struct{}

const fromCanvas = "Canvas"

func (canvas) take(_ download, items []item) ([]submission, []item, error) {
	const ending = `_(?:([1-9]\d*)_(.+)|(?:text|link)\.html)$`
	anonymous := regexp.MustCompile(`^()(LATE_)?anon_([A-Za-z0-9]+)` + ending)
	named := regexp.MustCompile(`^(.+?)_(LATE_|late_)?([1-9]\d*)` + ending)
	var (
		found sorter
		rest  []item
	)
	uploads := map[string][]upload{}
	for _, i := range items {
		match := anonymous.FindStringSubmatch(i.name)
		if match == nil {
			match = named.FindStringSubmatch(i.name)
		}
		if match == nil {
			rest = append(rest, i)
			continue
		}
		name, id, fileID, original := cmp.Or(match[1], "anon_"+match[3]), match[3], match[4], match[5]
		s := found.at(id, submission{
			label: i.name, from: fromCanvas, senders: []sender{{Student: roster.Student{Name: name, ID: id, System: roster.Canvas}}},
		})
		if s.senders[0].Name != name {
			return nil, items, nil // the numbers are something else, such as a date
		}
		if s.marked = s.marked || match[2] != ""; original == "" {
			s.addText(i)
		} else {
			uploads[id] = append(uploads[id], upload{i.named(original), fileID, i.name})
		}
	}
	// Numbers in a few names do not make a plain folder a download.
	if len(items)-len(rest) < len(slices.DeleteFunc(slices.Clone(rest), func(i item) bool { return !mayBeProgram(i) })) {
		return nil, items, nil
	}
	for i := range found.taken {
		s := &found.taken[i]
		s.addUploads(uploads[s.senders[0].ID])
	}
	return found.taken, rest, nil
}

type upload struct {
	item
	fileID string
	label  string // its name in the download
}

// addUploads gives grid-1.h the name grid.h, which Canvas changed
// because it had seen that name before. Of two uploads of one file, the later is kept.
func (s *submission) addUploads(uploads []upload) {
	// After many uploads of one name, the number gives way to a UUID.
	suffix := regexp.MustCompile(`(-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+)+(\.[^.]*)?$`)
	slices.SortFunc(uploads, func(a, b upload) int {
		return cmp.Or(len(a.fileID)-len(b.fileID), strings.Compare(a.fileID, b.fileID))
	})
	var all []item
	for _, u := range uploads {
		all = append(all, u.item)
	}
	code := newCodeText(all)
	var originals []string
	versions := map[string][]upload{}
	for _, file := range uploads {
		original := suffix.ReplaceAllString(file.name, "$2")
		if original != file.name && (strings.HasPrefix(original, ".") || original == "" || code.mentions(file.name)) {
			original = file.name
		}
		if versions[original] == nil {
			originals = append(originals, original)
		}
		versions[original] = append(versions[original], file)
	}
	labelled := false
	for _, original := range originals {
		same := versions[original]
		first, last := same[0], same[len(same)-1]
		// Failing all of these, part-1.f90 and part-2.f90 are two files.
		if len(same) == 1 || first.name == original || code.mentions(original) || hasMain(first.item) && hasMain(last.item) {
			for _, earlier := range same[:len(same)-1] {
				s.notes = append(s.notes, earlier.label+" is replaced by the later upload "+last.label)
			}
			last.name = original
			same = []upload{last}
		}
		for _, file := range same {
			if s.files = append(s.files, file.item); !labelled && mayBeProgram(file.item) {
				s.label, labelled = file.label, true
			}
		}
	}
}
