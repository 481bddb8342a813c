package intake

import (
	"cmp"
	"fmt"
	"slices"

	"battleship/internal/class/mail"
	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
)

// mailbox is saved messages: .eml files, and mbox files that hold many.
func mailbox(items []source.Item) (sorting, error) {
	isMail := func(i source.Item) bool {
		return !i.IsDir() && (isNamedAsMail(i) || slices.Contains([]string{"", ".txt", ".emlx"}, extension(i)) && startsLikeMail(i))
	}
	if at := slices.IndexFunc(items, func(i source.Item) bool { return !i.IsDir() && extension(i) == ".msg" }); at >= 0 {
		return sorting{}, fmt.Errorf("%s is in Outlook's own format: save the messages as .eml, or save their attachments", items[at].Name)
	}
	sorted, err := readMail(only(items, isMail))
	sorted.rest = slices.DeleteFunc(slices.Clone(items), isMail)
	return sorted, err
}

func isNamedAsMail(file source.Item) bool {
	return file.Name == "mbox" || slices.Contains([]string{".eml", ".mbox", ".mbx"}, extension(file))
}

// startsLikeMail reports whether a file begins as an mbox or a message does, since either may have any name.
func startsLikeMail(file source.Item) bool { return mail.StartsMail(file.Start()) }

func readMail(files []source.Item) (sorted sorting, _ error) {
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
			sorted.found = append(sorted.found, mailed(mail.Parse(text), label))
		}
	}
	return sorted, nil
}

// mailed returns what a message hands in. It is the work of who sent it, whatever its subject says or it passes on.
func mailed(m mail.Message, label string) submission {
	s := submission{
		label: label, system: roster.Email, arrival: arrivalAt(m.Time), files: m.Files, text: m.Text, damage: m.Damage,
		senders: []sender{{Student: roster.Student{Name: cmp.Or(m.Name, m.Address, label), Email: m.Address, System: roster.Email}}},
		quoted:  m.Quoted, hint: m.Others + " " + m.Subject,
	}
	if m.Damage != "" || len(m.Quoted) > 0 {
		s.whole = m.Raw
	}
	return s
}
