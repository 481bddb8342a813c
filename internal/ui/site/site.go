// Package site holds what all web pages share: a server that is safe on a
// classroom's network, the base stylesheet, and the script that draws a board.
package site

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Site is an address that is being listened on.
type Site struct {
	listener *countingListener
	names    []string // the host names that it accepts, besides IP addresses
}

// Listen listens on HOST:PORT. A bare PORT is on loopback, :PORT is on every
// network, and port 0 is any free one.
func Listen(addr string) (*Site, error) {
	if _, err := strconv.Atoi(addr); err == nil {
		addr = "127.0.0.1:" + addr
	}
	name, _, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("%.60q is not an address: write HOST:PORT, as in 127.0.0.1:8080, or :8080 for every network", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address or port", err)
	}
	site := &Site{&countingListener{Listener: listener, limit: maxConnections}, []string{"localhost", strings.ToLower(name)}}
	if machine, err := os.Hostname(); err == nil {
		site.names = append(site.names, strings.ToLower(machine), strings.ToLower(machine)+".local")
	}
	return site, nil
}

// URLs returns where a browser finds the site. If it listens on every network,
// the first is for this machine and the rest are for others.
func (s *Site) URLs() []string {
	bound := s.listener.Addr().(*net.TCPAddr)
	url := func(ip net.IP) string { return "http://" + (&net.TCPAddr{IP: ip, Port: bound.Port}).String() }
	if !bound.IP.IsUnspecified() {
		return []string{url(bound.IP)}
	}
	urls := []string{url(net.IPv4(127, 0, 0, 1))}
	addrs, _ := net.InterfaceAddrs() // without them, the first URL still works
	for _, addr := range addrs {
		if network, ok := addr.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			urls = append(urls, url(network.IP))
		}
	}
	return urls
}

// Serve answers requests until ctx is done, which also ends each request's
// context, and then closes the site. It refuses connections past the limit, and
// any request from another site's page that could change something.
func (s *Site) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler:        s.guard(handler),
		ReadTimeout:    10 * time.Second,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, overLimitKey{}, conn.(*countedConn).overLimit)
		},
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

type overLimitKey struct{}

func (s *Site) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Frame-Options", "DENY")
		switch {
		case r.Context().Value(overLimitKey{}) == true:
			w.Header().Set("Connection", "close")
			http.Error(w, fmt.Sprintf("The server has reached its limit of %d connections: try again soon.", s.listener.limit), http.StatusServiceUnavailable)
		case !s.allowsHost(r.Host):
			http.Error(w, "The server does not accept that host name: use the address that it printed, or start it with the name in its address.", http.StatusForbidden)
		case origins.Check(r) != nil:
			http.Error(w, "The server refuses requests from other sites' pages.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// allowsHost guards against DNS rebinding, in which another site points its own
// name at this machine so that the browser treats our pages as that site's.
func (s *Site) allowsHost(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	_, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil || slices.Contains(s.names, strings.ToLower(host))
}
