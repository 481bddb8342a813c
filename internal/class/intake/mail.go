package intake

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"battleship/internal/class/mail"
	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
	"battleship/internal/names"
)

// email is the system of saved messages.
const email roster.System = "email"

const addressPattern = `([^\s<>\[\]":;]+@[\w.-]+)`

// mailbox is saved messages: .eml files, and mbox files that hold many.
func mailbox(c course, _ string, items []source.Item) (sorting, error) {
	isMail := func(i source.Item) bool {
		return !i.IsDir() && (isNamedAsMail(i) || slices.Contains([]string{"", ".txt", ".emlx"}, extension(i)) && startsLikeMail(i))
	}
	if at := slices.IndexFunc(items, func(i source.Item) bool { return !i.IsDir() && extension(i) == ".msg" }); at >= 0 {
		return sorting{}, fmt.Errorf("%s is in Outlook's own format: save the messages as .eml, or save their attachments", items[at].Name)
	}
	sorted, err := c.readMail(only(items, isMail))
	sorted.rest = slices.DeleteFunc(slices.Clone(items), isMail)
	return sorted, err
}

func isNamedAsMail(file source.Item) bool {
	return file.Name == "mbox" || slices.Contains([]string{".eml", ".mbox", ".mbx"}, extension(file))
}

// startsLikeMail reports whether a file begins as an mbox or a message does, since either may have any name.
func startsLikeMail(file source.Item) bool { return mail.StartsMail(file.Start()) }

func (c course) readMail(files []source.Item) (sorted sorting, _ error) {
	if source.TotalSize(files) > maxBytes {
		return sorted, errTooLarge
	}
	for _, file := range files {
		// Whose work an unread message holds is unknown, so nobody can be graded without it.
		data, err := file.Read(maxBytes)
		if err != nil {
			return sorted, err
		}
		if isNamedAsMail(file) && extension(file) != ".eml" {
			data = mail.AsMailbox(data)
		}
		messages := mail.Split(data, maxFiles+1)
		if len(sorted.found)+len(messages) > maxFiles {
			return sorted, errTooMany
		}
		for n, text := range messages {
			label := file.Name
			if len(messages) > 1 {
				label = fmt.Sprintf("message %d of %s", n+1, file.Name)
			}
			sorted.found = append(sorted.found, c.handedIn(mail.Parse(text), label)...)
		}
	}
	return sorted, nil
}

// handedIn returns what a message hands in. What a student forwards is their
// own. What anyone else forwards, such as an assistant, is from who first sent it.
func (c course) handedIn(m mail.Message, label string) (all []submission) {
	s := submission{label: label, system: email, arrival: arrivalAt(m.Time)}
	s.addMessage(m)
	who := mailSender(cmp.Or(m.Name, m.Address, label), m.Address)
	who.unknown = m.Address == ""
	who.hint = who.Name + " " + m.Subject + " " + namesOf(s.files)
	s.senders = []sender{who}
	if c.students.knows(who) {
		s.addForwarded(m.Attached)
		return []submission{s}
	}
	forward := s.arrival
	forwarder := cmp.Or(who.Email, who.Name)
	if address, date := quotedSender(m); address != "" && c.students.knows(mailSender(address, address)) {
		s.senders = []sender{mailSender(address, address)}
		s.forwarder = forwarder
		s.arrival = forwarded(cmp.Or(mail.ParseDate(date), parseWrittenTime(date, c.zone)), forward)
	}
	if len(m.Attached) == 0 || s.hasProgram() || s.doubt != "" {
		all = append(all, s)
	}
	for n, attached := range m.Attached {
		for _, inner := range c.handedIn(attached, fmt.Sprintf("attached message %d of %s", n+1, label)) {
			inner.forwarder = forwarder
			inner.arrival = forwarded(inner.arrival.at, forward)
			all = append(all, inner)
		}
	}
	return all
}

func mailSender(name, address string) sender {
	return sender{Student: roster.Student{Name: name, Email: address, System: email}, unverified: true}
}

func (s *submission) addMessage(m mail.Message) {
	s.files = append(s.files, m.Files...)
	s.extras = append(s.extras, m.Unnamed...)
	s.text += m.Text
	s.doubt = cmp.Or(s.doubt, m.Damage)
	if m.Damage != "" {
		s.extras = append(s.extras, source.InMemory("whole-message.eml", m.Raw))
		// What cannot be read may be several messages that were joined without separators.
		for _, line := range regexp.MustCompile(`(?m)^From:.*?`+addressPattern).FindAllSubmatch(m.Raw, -1) {
			s.firstSenders = append(s.firstSenders, string(line[1]))
		}
	}
}

func (s *submission) addForwarded(messages []mail.Message) {
	for _, m := range messages {
		s.addMessage(m)
		s.firstSenders = append(s.firstSenders, m.Address)
		s.addForwarded(m.Attached)
	}
}

// quotedSender reads the From and Date lines that forwarding writes into a message's text. A reply can quote them too.
func quotedSender(m mail.Message) (address, date string) {
	if words := names.Words(m.Subject); len(words) == 0 || words[0] != "fw" && words[0] != "fwd" {
		return "", ""
	}
	if line := regexp.MustCompile(`(?m)^[>* ]*From:.*?` + addressPattern).FindStringSubmatch(m.Text); line != nil {
		address = line[1]
	}
	if line := regexp.MustCompile(`(?m)^[>* ]*(?:Date|Sent):(.*)`).FindStringSubmatch(m.Text); line != nil {
		date = strings.Trim(line[1], "* \r")
	}
	return address, date
}
