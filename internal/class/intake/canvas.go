package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
)

// canvas is a flat folder of NAME[_LATE]_USERID_FILEID_ORIGINAL, in which NAME may be a group's. Anonymous grading
// gives [LATE_]anon_ID_FILEID_ORIGINAL, and a quiz NAMEUSERID_question_QUESTIONID_FILEID_ORIGINAL, with no late mark.
func canvas(_ course, _ string, items []source.Item) (sorted sorting, _ error) {
	const (
		ending    = `_(?:([1-9]\d*)_(.+)|(?:text|link)\.html)$`
		quiz      = `^(.*?\D)()([1-9]\d*)(_question_\d+)` + ending
		anonymous = `^()(LATE_)?anon_([A-Za-z0-9]+)()` + ending
		named     = `^(.+?)_(LATE_|late_)?([1-9]\d*)()` + ending
	)
	uploads := map[string][]upload{}
	for item, match := range sorted.matching(items, quiz, anonymous, named) {
		name, late, id, isQuiz, fileID, original := match[1], match[2], match[3], match[4] != "", match[5], match[6]
		student := roster.Student{Name: cmp.Or(name, "anon_"+id), ID: id, System: roster.Canvas}
		who := sender{Student: student, namesGroups: name != "" && !isQuiz}
		s := sorted.at(id, submission{label: item.Name, system: who.System, senders: []sender{who}, arrival: arrival{hasMark: !isQuiz}, noReturn: isQuiz})
		if s.senders[0].Student != student {
			return sorting{rest: items}, nil // the numbers are something else, such as a date
		}
		s.arrival.markedLate = s.arrival.markedLate || late != ""
		if original == "" {
			s.addText(item)
		} else {
			uploads[id] = append(uploads[id], upload{item.Named(original), fileID, item.Name})
		}
	}
	// Numbers in a few names do not make a plain folder a download.
	if len(sorted.found) > 0 && len(items)-len(sorted.rest) < len(only(sorted.rest, mayBeProgram)) {
		return sorting{rest: items}, nil
	}
	for i, s := range sorted.found {
		sorted.found[i].addUploads(uploads[s.senders[0].ID])
	}
	return sorted, nil
}

type upload struct {
	source.Item
	fileID string
	label  string // its name in the download
}

// addUploads gives grid-1.inc.h the name grid.inc.h, which Canvas changed
// because it had seen that name before. Of two uploads of one file, the later is kept.
func (s *submission) addUploads(uploads []upload) {
	// After many uploads of one name, the number gives way to a UUID.
	suffix := regexp.MustCompile(`(-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+)+((?:\.[A-Za-z]\w*)*|\.[^.]*)$`)
	slices.SortFunc(uploads, func(a, b upload) int {
		return cmp.Or(len(a.fileID)-len(b.fileID), strings.Compare(a.fileID, b.fileID))
	})
	var all []source.Item
	for _, u := range uploads {
		all = append(all, u.Item)
	}
	code := source.CodeIn(all...)
	var originals []string
	versions := map[string][]upload{}
	for _, file := range uploads {
		original := suffix.ReplaceAllString(file.Name, "$2")
		if original != file.Name && (strings.HasPrefix(original, ".") || original == "" || code.Mentions(file.Name)) {
			original = file.Name
		}
		if versions[original] == nil {
			originals = append(originals, original)
		}
		versions[original] = append(versions[original], file)
	}
	var kept []upload
	for _, original := range originals {
		same := versions[original]
		first := same[0]
		last := same[len(same)-1]
		// Failing all of these, part-1.f90 and part-2.f90 are two files.
		if len(same) == 1 || first.Name == original || code.Mentions(original) || first.HasMain() && last.HasMain() {
			for _, earlier := range same[:len(same)-1] {
				s.notes = append(s.notes, earlier.label+" is replaced by the later upload "+last.label)
			}
			last.Name = original
			same = []upload{last}
		}
		kept = append(kept, same...)
	}
	for _, file := range kept {
		s.files = append(s.files, file.Item)
		s.uploads = append(s.uploads, "upload "+file.fileID+" "+record.Hash(file.Start()))
	}
	if at := slices.IndexFunc(s.files, mayBeProgram); at >= 0 {
		s.label = kept[at].label
	}
}
