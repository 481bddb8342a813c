package coursetest

import (
	"net"
	"net/textproto"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// A MailServer takes mail by SMTP on the loopback address, and keeps it.
type MailServer struct {
	Port int

	mu        sync.Mutex
	mailboxes Feedback
}

// NewMailServer starts a server that stops when the test ends.
func NewMailServer(t *testing.T) *MailServer {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, listener.Close()) })
	server := &MailServer{Port: listener.Addr().(*net.TCPAddr).Port, mailboxes: Feedback{}}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			server.talk(textproto.NewConn(conn))
		}
	}()
	return server
}

// Mailboxes returns the messages that each address has been sent.
func (s *MailServer) Mailboxes() Feedback {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mailboxes
}

func (s *MailServer) talk(conn *textproto.Conn) {
	defer conn.Close() //nolint:errcheck // the client has had every reply
	var recipients []string
	for reply := "220 ready"; conn.PrintfLine("%s", reply) == nil; {
		line, err := conn.ReadLine()
		if err != nil {
			return
		}
		reply = "250 ok"
		switch {
		case strings.HasPrefix(line, "RCPT TO:"):
			recipients = append(recipients, strings.Trim(strings.TrimPrefix(line, "RCPT TO:"), "<>"))
		case line == "DATA":
			if s.receive(conn, recipients) != nil {
				return
			}
			recipients = nil
		case line == "QUIT":
			reply = "221 bye"
		}
	}
}

func (s *MailServer) receive(conn *textproto.Conn, recipients []string) error {
	if err := conn.PrintfLine("354 go on"); err != nil {
		return err
	}
	message, err := conn.ReadDotBytes()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, address := range recipients {
		s.mailboxes[address] = append(s.mailboxes[address], string(message))
	}
	return err
}
