package browsertest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"
)

// A bidiSession is a connection that speaks WebDriver BiDi (https://w3c.github.io/webdriver-bidi/).
type bidiSession struct {
	conn   *websocket.Conn
	closed chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan bidiMessage
	// tests holds, by tab, the test that an exception there fails.
	tests map[string]testing.TB
}

// An object is the parameters of a command, whose shape differs with each.
type object map[string]any

// A bidiMessage is the reply to a command, or a log event.
type bidiMessage struct {
	ID             int
	Error, Message string
	Result         bidiResult
	Params         struct {
		Type, Level, Text string
		Source            struct{ Context string }
	}
}

// A bidiResult has the fields of all the results that are read.
type bidiResult struct {
	Context, UserContext string
	Data                 []byte
	Result               struct{ Value string }
	ExceptionDetails     *struct{ Text string }
}

func dialBiDi(t testing.TB, url string) *bidiSession {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // Dial closes it
	require.NoError(t, err)
	conn.SetReadLimit(-1) // screenshots are large
	s := &bidiSession{conn: conn, closed: make(chan struct{}), waiting: map[int]chan bidiMessage{}, tests: map[string]testing.TB{}}
	go s.read()
	t.Cleanup(func() {
		_ = conn.CloseNow() // the browser is about to be killed
		<-s.closed
	})
	s.mustCall(t, "session.new", object{"capabilities": object{}})
	s.mustCall(t, "session.subscribe", object{"events": []string{"log.entryAdded"}})
	return s
}

func (s *bidiSession) read() {
	defer close(s.closed)
	for {
		var message bidiMessage
		if wsjson.Read(context.Background(), s.conn, &message) != nil {
			return
		}
		s.mu.Lock()
		if reply := s.waiting[message.ID]; reply != nil {
			delete(s.waiting, message.ID)
			reply <- message
		} else if log := message.Params; log.Type == "javascript" && log.Level == "error" && s.tests[log.Source.Context] != nil {
			s.tests[log.Source.Context].Errorf("the page reported: %s", log.Text)
		}
		s.mu.Unlock()
	}
}

// watch makes the exceptions in a tab fail a test, or none if t is nil.
func (s *bidiSession) watch(tab string, t testing.TB) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tests[tab] = t
}

func (s *bidiSession) call(ctx context.Context, method string, params object) (bidiResult, error) {
	reply := make(chan bidiMessage, 1)
	s.mu.Lock()
	s.lastID++
	id := s.lastID
	s.waiting[id] = reply
	s.mu.Unlock()
	// A write whose context ends would close the connection for every tab.
	if err := wsjson.Write(context.WithoutCancel(ctx), s.conn, object{"id": id, "method": method, "params": params}); err != nil {
		return bidiResult{}, err
	}
	select {
	case message := <-reply:
		if message.Error != "" {
			return bidiResult{}, fmt.Errorf("%s: %s: %s", method, message.Error, message.Message)
		}
		return message.Result, nil
	case <-s.closed:
		return bidiResult{}, errors.New("the browser closed its connection")
	case <-ctx.Done():
		return bidiResult{}, ctx.Err()
	}
}

func (s *bidiSession) mustCall(t testing.TB, method string, params object) bidiResult {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), stepTimeout)
	defer cancel()
	result, err := s.call(ctx, method, params)
	require.NoError(t, err)
	return result
}
