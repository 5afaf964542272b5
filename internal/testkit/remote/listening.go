// Package remote holds what tests and benchmarks of remote use need: a browser that is not ours, and a link to it.
package remote

import (
	"bytes"
	"context"
	"errors"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
)

// Listening launches a browser that also listens on a loopback port, as a user's own would, and returns that address.
func Listening(ctx context.Context) (*browser.Browser, string, error) {
	free, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, "", err
	}
	address := free.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	if err := free.Close(); err != nil {
		return nil, "", err
	}
	b, err := browser.Launch(ctx, browser.Options{Flags: []string{"--remote-debugging-port=" + port}})
	if err != nil {
		return nil, "", err
	}
	for {
		attached, err := browser.Attach(ctx, address, nil)
		if err == nil {
			return b, address, attached.Close()
		}
		select {
		case <-ctx.Done():
			return nil, "", errors.Join(err, b.Close())
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// Processes counts the running processes whose command line holds the text. It needs /proc.
func Processes(text string) (int, error) {
	entries, err := os.ReadDir("/proc")
	count := 0
	for _, entry := range entries {
		if _, notProcess := strconv.Atoi(entry.Name()); notProcess != nil {
			continue
		}
		if line, err := os.ReadFile("/proc/" + entry.Name() + "/cmdline"); err == nil && bytes.Contains(line, []byte(text)) {
			count++
		}
	}
	return count, err
}
