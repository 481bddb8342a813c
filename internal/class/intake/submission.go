package intake

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/entry/player"
	"battleship/internal/entry/source"
	"battleship/internal/textfile"
)

// A submission is one attempt: who handed in which files, and when. A layout puts
// here all that later steps need to know of its course system.
type submission struct {
	// label is the submission's name in the download.
	label string
	// system is roster.Plain for a file or a folder that was named by hand.
	system roster.System
	// diskPath is where a submission that was named by hand lies, unless that is in an archive.
	diskPath string
	// senders are as the download gives them. Partners are several.
	senders []sender
	// forwarder is whoever passed on a message of the sender's.
	forwarder string
	// firstSenders has the addresses of the messages that came inside the sender's own.
	firstSenders []string
	arrival      arrival
	// files have their original names.
	files []source.Item
	// text is what was typed into a form or a message.
	text string
	// extras came too, and are kept with held work, but are no part of an entry.
	extras []source.Item
	// notes tell what the layout guessed.
	notes []string
	// doubt is why the files may not be all that was sent.
	doubt string
	// aside is why the item is not expected to be work, as a .txt file in a plain folder is not.
	aside string
	// err is why the files could not be listed.
	err error
}

// A sender is who a download says that work is from.
type sender struct {
	roster.Student
	// number stands for the sender in this download. It may not be the roster's, and may be a group's.
	number string
	// lastingID is a number that no roster has, but that follows the sender from week to week.
	lastingID string
	// participant is the sender's number on a grading worksheet, whose row dates the work.
	participant string
	// group is a name that is the sender's or their group's.
	group string
	// hint is other text that may hold the sender's name.
	hint string
	// unverified is set where anyone can claim any name, and one person can have several addresses.
	unverified bool
	// unknown is set if the sender could not be read, and so may be anyone.
	unknown bool
}

// add puts a file, or what a folder holds, into the submission.
func (s *submission) add(item source.Item) {
	if item.IsDir() {
		item.Name = ""
	}
	s.files = append(s.files, item)
}

// addText adds the text of a file, or of the files in a folder.
func (s *submission) addText(item source.Item) {
	const maxTextBytes = 1 << 20
	files, _ := source.List([]source.Item{item}) // work with only text is held, even if that cannot be read
	for _, file := range files {
		switch {
		case len(s.text) >= maxTextBytes:
		case extension(file) == ".html":
			s.text += textOfPage(textfile.Decode(file.Start()))
		default:
			s.text += string(file.Start())
		}
	}
}

func (s submission) isPlain() bool { return s.system == roster.Plain }

// senderName returns what the download calls the senders.
func (s submission) senderName() string {
	var all []string
	for _, who := range s.senders {
		all = append(all, cmp.Or(who.Name, who.Identifier()))
	}
	return strings.Join(all, " & ")
}

// hasProgram reports, by names alone, whether a submission may hold a program. One that cannot be listed may.
func (s submission) hasProgram() bool {
	return s.aside == "" && (s.err != nil || slices.ContainsFunc(s.files, func(i source.Item) bool { return mayBeProgram(i) || isSettings(i) }))
}

// hasWork reports whether a submission may hold a program in any form.
func (s submission) hasWork() bool {
	return s.hasProgram() || s.doubt != "" || source.LooksLikeCode(s.text)
}

// mayHideWork reports whether more came than a greeting, documents and pictures.
func (s submission) mayHideWork() bool {
	mayBeWork := func(i source.Item) bool { return !isDocument(i.Name) || source.LooksLikeCode(string(i.Start())) }
	return s.hasWork() || s.hasLink() || len(s.extras) > 0 || slices.ContainsFunc(s.files, mayBeWork)
}

// hasLink reports whether the text links to something. The addresses in the head of an HTML page are no links.
func (s submission) hasLink() bool {
	return regexp.MustCompile(`(?i)(^|[\s(<>\[]|href=["']?)https?://`).MatchString(s.text)
}

// isDocument reports whether a file is named as a report or a picture. An .asc file may be an encrypted program.
func isDocument(name string) bool {
	readme := regexp.MustCompile(`(?i)(^|/)(readme|licen[cs]e)(\.md|\.txt)?$`)
	return source.IsDocument(name) && !strings.EqualFold(path.Ext(name), ".asc") || readme.MatchString(name)
}

// all returns everything that came, as files.
func (s submission) all() []source.Item {
	all := only(slices.Concat(s.files, s.extras), func(i source.Item) bool { return i.Mode.IsRegular() })
	if strings.TrimSpace(s.text) != "" {
		all = append(all, source.InMemory("message.txt", []byte(s.text)))
	}
	return all
}

func isSettings(i source.Item) bool { return strings.EqualFold(path.Base(i.Name), player.SettingsFile) }
