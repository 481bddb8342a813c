package intake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	netmail "net/mail"
	"path"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // for names and text that are not UTF-8
	"github.com/emersion/go-message/mail"

	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
)

// mailbox is saved messages: .eml files, and mbox files that hold many.
type mailbox struct{}

const fromMail = "email"

func (mailbox) take(d download, items []item) (taken []submission, rest []item, err error) {
	var (
		files []item
		size  int64
	)
	for _, i := range items {
		switch {
		case i.isFolder():
			rest = append(rest, i)
		case i.extension() == ".msg":
			return nil, nil, fmt.Errorf("%s is in Outlook's own format: save the messages as .eml, or save their attachments", i.name)
		case isNamedAsMail(i):
			files, size = append(files, i), size+i.size
		default:
			rest = append(rest, i)
		}
	}
	if size > maxBytes {
		return nil, nil, errTooLarge
	}
	for _, file := range files {
		// Whose work an unread message holds is unknown, so nobody can be graded without it.
		data, err := file.read(maxBytes)
		if err != nil {
			return nil, nil, err
		}
		messages := splitMailbox(data)
		if len(taken)+len(messages) > maxFiles {
			return nil, nil, errTooMany
		}
		for n, text := range messages {
			label := file.name
			if len(messages) > 1 {
				label = fmt.Sprintf("message %d of %s", n+1, file.name)
			}
			s, err := readMessage(bytes.NewReader(text), 0)
			if err != nil {
				s.senders, s.err = []sender{{Student: roster.Student{Name: label}}}, fmt.Errorf("it is not a saved email (%w): save it again", err)
			}
			s.label, s.from = label, fromMail
			taken = append(taken, s.submissions(d.students, d.zone)...)
		}
	}
	return taken, rest, nil
}

// splitMailbox returns the messages of an mbox, or a lone message as it is.
func splitMailbox(data []byte) (messages [][]byte) {
	data = bytes.TrimLeft(data, "\ufeff\r\n")
	if !bytes.HasPrefix(data, []byte("From ")) {
		return [][]byte{data}
	}
	for line := range bytes.Lines(data) {
		data = data[len(line):]
		// Not every program escapes a body's "From ", but only a separator has a date in it and a header after it.
		if messages == nil || bytes.HasPrefix(line, []byte("From ")) && bytes.ContainsAny(line, "0123456789") && startsWithHeader(data) {
			if messages = append(messages, nil); len(messages) > maxFiles {
				break
			}
			continue
		}
		if bytes.HasPrefix(bytes.TrimLeft(line, ">"), []byte("From ")) {
			line = bytes.TrimPrefix(line, []byte(">"))
		}
		messages[len(messages)-1] = append(messages[len(messages)-1], line...)
	}
	return messages
}

func startsWithHeader(text []byte) bool {
	end := bytes.IndexAny(text, ": \t\n")
	return end > 0 && text[end] == ':'
}

// An email is a message, with those that are attached to it.
type email struct {
	submission
	subject   string
	forwarded []email
}

func readMessage(text io.Reader, depth int) (email, error) {
	entity, err := message.Read(text)
	if entity == nil {
		return email{}, err
	}
	header := mail.Header{Header: entity.Header}
	if !header.Has("From") {
		return email{}, errors.New("it has no From line")
	}
	who := sender{Student: roster.Student{Name: header.Get("From"), System: fromMail}}
	if from, _ := header.AddressList("From"); len(from) > 0 {
		who.Name, who.Email = cmp.Or(from[0].Name, from[0].Address), from[0].Address
	} else if name, address, ok := strings.Cut(who.Name, "<"); ok { // such as a "Last, First" with no quotes
		who.Name, who.Email = strings.Trim(name, `" `), strings.Trim(address, "> ")
	}
	var s email
	// The last server's stamp is trusted before the date that the sender's machine wrote.
	received := header.Get("Received")
	if s.at, err = netmail.ParseDate(strings.TrimSpace(received[strings.LastIndex(received, ";")+1:])); err != nil {
		s.at, _ = header.Date() // without a time, the deadline's note says so
	}
	if err := s.addParts(entity, depth); err != nil && !s.hasProgram() {
		s.err = fmt.Errorf("the message is damaged (%w): send it again", err)
	}
	s.subject, _ = header.Subject()
	who.hint = who.Name + " " + s.subject
	for _, file := range s.files {
		who.hint += " " + file.name
	}
	s.senders = []sender{who}
	return s, nil
}

// addParts adds a message's attachments, its text and the messages that it forwards.
func (s *email) addParts(entity *message.Entity, depth int) error {
	const maxDepth = 10
	if depth > maxDepth {
		return errors.New("its parts are nested too deeply")
	}
	if parts := entity.MultipartReader(); parts != nil {
		for {
			part, err := parts.NextPart()
			if err == io.EOF { //nolint:errorlint // a message that is cut short wraps EOF
				return nil
			}
			if part != nil { // an unknown charset leaves the bytes as they are
				err = s.addParts(part, depth+1)
			}
			if err != nil {
				return err
			}
		}
	}
	mediaType, _, _ := entity.Header.ContentType()
	if mediaType == "message/rfc822" {
		forwarded, err := readMessage(entity.Body, depth+1)
		if err == nil {
			s.forwarded = append(s.forwarded, forwarded)
		}
		return err
	}
	data, err := io.ReadAll(io.LimitReader(entity.Body, source.MaxBytes+1))
	if err != nil {
		return err
	}
	name, _ := (&mail.AttachmentHeader{Header: entity.Header}).Filename()
	switch {
	case strings.HasSuffix(strings.ToLower(name), ".eml"): // some programs attach a message as plain data
		if forwarded, err := readMessage(bytes.NewReader(data), depth+1); err == nil {
			s.forwarded = append(s.forwarded, forwarded)
		}
	case name != "":
		s.files = append(s.files, memoryItem(path.Base(strings.ReplaceAll(name, `\`, "/")), data))
	case len(s.text) < maxTextBytes && (mediaType == "" || strings.HasPrefix(mediaType, "text/")):
		s.text += string(data[:min(len(data), maxTextBytes)]) + "\n"
	}
	return nil
}

func isNamedAsMail(file item) bool {
	return file.name == "mbox" || slices.Contains([]string{".eml", ".mbox", ".mbx"}, file.extension())
}

// startsLikeMail reports whether a file begins as an mbox or a message does, since either may have any name.
func startsLikeMail(file item) bool {
	start, err := file.read(256)
	start = bytes.TrimLeft(start, "\ufeff\r\n")
	return err != nil || bytes.HasPrefix(start, []byte("From ")) || startsWithHeader(start)
}
