package mail

import (
	"bytes"
	"regexp"

	"battleship/internal/textfile"
)

// StartsMail reports whether data begins as an mbox or a message does.
func StartsMail(data []byte) bool {
	data = asBytes(data)
	return bytes.HasPrefix(data, []byte("From ")) || startsHeader(data)
}

// asBytes returns mail as it was sent. Only a file that an editor saved in UTF-16, or with no
// line feeds, is decoded, because a message may hold parts in several character sets.
func asBytes(data []byte) []byte {
	if bytes.IndexByte(data[:min(len(data), 4)], 0) >= 0 || bytes.IndexByte(data, '\n') < 0 {
		data = []byte(textfile.Decode(data))
	}
	return bytes.TrimLeft(data, "\ufeff\r\n")
}

// AsMailbox returns data that is named as an mbox with its first separator, which may have been cut off.
func AsMailbox(data []byte) []byte {
	data = asBytes(data)
	if bytes.HasPrefix(data, []byte("From ")) {
		return data
	}
	return append([]byte("From \n"), data...)
}

// Split returns up to limit messages of an mbox, or a lone message as it is.
func Split(data []byte, limit int) [][]byte {
	data = asBytes(data)
	if !bytes.HasPrefix(data, []byte("From ")) {
		return [][]byte{data}
	}
	// Not every program escapes a body's "From ". A separator is bare or dated, or has a header after it.
	separator := regexp.MustCompile(`^From (-?\s*$|.*\d\d:\d\d.* \d{4})`)
	var messages [][]byte
	for line := range bytes.Lines(data) {
		data = data[len(line):]
		if bytes.HasPrefix(line, []byte("From ")) && (messages == nil || separator.Match(line) || startsHeader(data)) {
			if len(messages) == limit {
				break
			}
			messages = append(messages, nil)
			continue
		}
		if bytes.HasPrefix(bytes.TrimLeft(line, ">"), []byte("From ")) {
			line = bytes.TrimPrefix(line, []byte(">"))
		}
		messages[len(messages)-1] = append(messages[len(messages)-1], line...)
	}
	return messages
}

// startsHeader reports whether the text starts with a block of lines that names a sender.
func startsHeader(text []byte) bool {
	for line := range bytes.Lines(text) {
		if len(bytes.TrimSpace(line)) == 0 || bytes.HasPrefix(line, []byte("From ")) {
			break
		}
		if bytes.EqualFold(line[:min(len(line), len("From:"))], []byte("From:")) {
			return true
		}
	}
	return false
}
