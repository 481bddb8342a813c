package site

import (
	"net"
	"sync"
	"sync/atomic"
)

const (
	maxConnections = 4000
	// maxOverLimit connections past the limit are kept long enough to be told why they are refused.
	maxOverLimit = 64
)

// A countingListener knows how many of its connections are open, hijacked ones too.
type countingListener struct {
	net.Listener
	limit int64
	open  atomic.Int64
}

func (l *countingListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if l.open.Load() >= l.limit+maxOverLimit {
			_ = conn.Close()
			continue
		}
		open := l.open.Add(1)
		release := sync.OnceFunc(func() { l.open.Add(-1) })
		return &countedConn{TCPConn: conn.(*net.TCPConn), overLimit: open > l.limit, release: release}, nil
	}
}

type countedConn struct {
	*net.TCPConn
	overLimit bool
	release   func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.TCPConn.Close()
}
