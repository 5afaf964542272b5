package main

import (
	"context"
	"io"
	"sync"
)

// A cancellableReader lets Ctrl-C end a read that is waiting for input. It takes nothing from its source until it is read.
type cancellableReader func() io.Reader

func cancellable(ctx context.Context, source io.Reader) cancellableReader {
	return sync.OnceValue(func() io.Reader {
		reader, writer := io.Pipe()
		context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
		go func() {
			_, err := io.Copy(writer, source)
			writer.CloseWithError(err)
		}()
		return reader
	})
}

func (r cancellableReader) Read(p []byte) (int, error) { return r().Read(p) }
