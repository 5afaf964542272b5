package main

import (
	"context"
	"io"
)

// A cancellableReader lets Ctrl-C end a read that is waiting for input.
type cancellableReader struct {
	ctx    context.Context
	source io.Reader
}

func (r cancellableReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	var (
		buffer = make([]byte, min(len(p), 1<<16)) // an abandoned read must not write to p
		done   = make(chan struct{})
		n      int
		err    error
	)
	go func() {
		defer close(done)
		n, err = r.source.Read(buffer)
	}()
	select {
	case <-done:
		return copy(p, buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
