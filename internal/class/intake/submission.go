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
	"battleship/internal/names"
	"battleship/internal/textfile"
)

// A submission is one attempt: who handed in which files, and when. A layout puts
// here all that later steps need to know of its course system.
type submission struct {
	// label is the submission's name in the download.
	label string
	// place is its place among its work's attempts.
	place int
	// system is roster.Plain for a file or a folder that was named by hand.
	system roster.System
	// diskPath is where a submission that was named by hand lies, unless that is in an archive.
	diskPath string
	// senders are as the download gives them. Partners are several.
	senders []sender
	// quoted has the addresses of the messages that a message holds, and hint other text that may name its student.
	quoted []string
	hint   string
	// uploads has a word for each file that the course system stores once, for all the members of a group.
	uploads []string
	arrival arrival
	// files have their original names.
	files []source.Item
	// text is what was typed into a form or a message.
	text string
	// whole is the message itself, if its files and its text may not show all that matters.
	whole []byte
	// notes tell what the layout did.
	notes []string
	// damage is why the files may not be all that was sent.
	damage string
	// noReturn is set if the course system takes no feedback for the item.
	noReturn bool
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
	// title is a name that may hold more than the student's, as a file's does.
	title string
	// namesGroups is set if the download gives a group's work under the group's name and one member's ID.
	namesGroups bool
	match
}

// account is the same for all that one sender hands in through one system.
func (who sender) account() string {
	return string(who.System) + " " + cmp.Or(roster.Key(who.Identifier()), who.number+" "+who.Name)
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

func (s submission) sharesAnUploadWith(other submission) bool {
	isShared := func(upload string) bool { return slices.Contains(s.uploads, upload) }
	return other.senders[0].account() != s.senders[0].account() && slices.ContainsFunc(other.uploads, isShared)
}

// hasLink reports whether the text links to something. The addresses in the head of an HTML page are no links.
func (s submission) hasLink() bool {
	return regexp.MustCompile(`(?i)(^|[\s(<>\[]|href=["']?)https?://`).MatchString(s.text)
}

// all returns everything that came, as files.
func (s submission) all() []source.Item {
	all := only(s.files, func(i source.Item) bool { return i.Mode.IsRegular() })
	if strings.TrimSpace(s.text) != "" {
		all = append(all, source.InMemory("message.txt", []byte(s.text)))
	}
	if s.whole != nil {
		all = append(all, source.InMemory("whole-message.eml", s.whole))
	}
	return all
}

func isSettings(i source.Item) bool { return strings.EqualFold(path.Base(i.Name), player.SettingsFile) }

// identifiersIn returns those words of a person's name that have digits, since a school may put an ID there.
func identifiersIn(name string) string {
	return strings.Join(only(names.Words(name), func(word string) bool { return strings.ContainsAny(word, "0123456789") }), " ")
}
