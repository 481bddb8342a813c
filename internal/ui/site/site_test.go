package site

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func start(t *testing.T, connections int64) string {
	t.Helper()
	site, err := Listen("0")
	require.NoError(t, err)
	site.listener.limit = connections
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- site.Serve(ctx, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})) }()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-ended)
	})
	return site.URLs()[0]
}

func post(t *testing.T, url, header, value string) (int, string) {
	t.Helper()
	request, err := http.NewRequest(http.MethodPost, url, nil)
	require.NoError(t, err)
	request.Close = true
	request.Header.Set(header, value)
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode, string(body)
}

func TestOtherSitesAreRefused(t *testing.T) {
	url := start(t, maxConnections)
	require.Contains(t, url, "http://127.0.0.1:")
	for _, c := range []struct {
		header, value string
		want          int
	}{
		{"Origin", url, http.StatusOK},
		{"Host", "LocalHost:8080", http.StatusOK},
		{"Host", "[::1]", http.StatusOK},
		{"Host", "rebound.example:8080", http.StatusForbidden},
		{"Host", "localhost.example", http.StatusForbidden},
		{"Origin", "http://other.example", http.StatusForbidden},
		{"Sec-Fetch-Site", "same-site", http.StatusForbidden},
	} {
		status, _ := post(t, url, c.header, c.value)
		assert.Equal(t, c.want, status, "%s: %s", c.header, c.value)
	}
}

func TestConnectionsAreLimited(t *testing.T) {
	url := start(t, 1)
	held, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	require.NoError(t, err)
	status, body := post(t, url, "Origin", url)
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Contains(t, body, "limit of 1 connections")

	require.NoError(t, held.Close())
	assert.Eventually(t, func() bool {
		status, _ := post(t, url, "Origin", url)
		return status == http.StatusOK
	}, time.Minute, 10*time.Millisecond)
}

func TestBadAddresses(t *testing.T) {
	_, err := Listen("localhost")
	require.ErrorContains(t, err, "write HOST:PORT")
	_, err = Listen(strings.TrimPrefix(start(t, 1), "http://"))
	require.ErrorContains(t, err, "choose another address or port")
}
