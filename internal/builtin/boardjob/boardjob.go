// Package boardjob sets the built-in board up for a job: its size, its paper, and the profile that spares it probe strokes.
package boardjob

import (
	_ "embed"
	"fmt"
	"image"
	"image/color"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/builtin/board"
)

//go:embed board.json
var boardProfile []byte

// Board is a built-in board that is being served. Close it when done.
type Board struct {
	*board.Server
	// Viewport shows all of it.
	Viewport image.Point
}

// Serve starts a board of the size that a job asks for, or else of its picture's own,
// and returns the job as it should be painted there.
func Serve(job easel.Job) (*Board, easel.Job, error) {
	if err := job.Validate(); err != nil {
		return nil, job, err
	}
	size, paper := image.Pt(job.Planning.Width, job.Planning.Height), job.Planning.Box.Background
	if job.Plan == nil {
		size.X, size.Y, _ = job.Subject.Size(job.Planning) // Validate has tried this
	} else if size == (image.Point{}) {
		size = image.Pt(job.Plan.Width, job.Plan.Height)
	}
	if paper == nil && job.Plan != nil {
		paper = job.Plan.Background
	}
	if job.Profile == nil {
		job.Profile = &easel.Profile{}
		if err := job.Profile.UnmarshalJSON(boardProfile); err != nil {
			return nil, job, err
		}
	}
	server, err := board.Serve(size.X, size.Y)
	if err != nil {
		return nil, job, err
	}
	if paper != nil {
		c, _ := color.NRGBAModel.Convert(paper).(color.NRGBA)
		server.URL += fmt.Sprintf("?paper=%02x%02x%02x", c.R, c.G, c.B)
	}
	if !job.Region.Empty() {
		job.Planning.Width, job.Planning.Height = 0, 0 // the size was the board's
	}
	return &Board{server, board.Viewport(size.X, size.Y)}, job, nil
}
