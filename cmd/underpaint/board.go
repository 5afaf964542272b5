package main

import (
	"context"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/builtin/boardjob"
)

// paintOnBoard paints on a built-in board of the size that the job asks for, or else of its picture's own.
func (a *app) paintOnBoard(ctx context.Context, flags *pageFlags, job easel.Job, output string) error {
	server, job, err := boardjob.Serve(job)
	if err != nil {
		return err
	}
	defer server.Close()
	return a.withOwnPage(ctx, flags, server.URL, server.Viewport, func(session *underpaint.Session) error {
		return a.paintAndSave(ctx, session, job, output)
	})
}
