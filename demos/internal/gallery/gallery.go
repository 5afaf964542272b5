// Package gallery holds what the gallery's programs share: their command line, their pages and their files.
package gallery

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"os/signal"
	"slices"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

// Piece is one run of a gallery program.
type Piece struct {
	// Subject is the picture named on the command line, or else the built-in one.
	Subject *artist.Subject
	// Given is whether a picture was named.
	Given bool
	// Output is the file to write.
	Output string

	headed  bool
	board   *underpaint.Session
	closers []func()
}

// Main reads the command line "[-o FILE] [-headed] [PICTURE]", calls draw, and exits.
func Main(output string, draw func(context.Context, *Piece) error) {
	piece := &Piece{}
	flag.StringVar(&piece.Output, "o", output, "the `file` to write")
	flag.BoolVar(&piece.headed, "headed", false, "show the browser's window")
	flag.Parse()
	if err := piece.run(draw); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println("saved", piece.Output)
}

func (p *Piece) run(draw func(context.Context, *Piece) error) (err error) {
	switch p.Given = flag.NArg() > 0; {
	case flag.NArg() > 1:
		err = errors.New("give one picture, after the flags")
	case p.Given:
		p.Subject, err = artist.Open(flag.Arg(0))
	default:
		p.Subject = artist.Picture(picture.Lighthouse())
	}
	if err := errors.Join(err, atomicfile.Check(p.Output)); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	defer func() {
		for _, release := range p.closers {
			release()
		}
	}()
	return draw(ctx, p)
}

// Fit returns options for a canvas of the subject's shape with a given long side.
func (p *Piece) Fit(side int, options artist.Options) artist.Options {
	width, height, _ := p.Subject.Size(artist.Options{}) // only a crop or an empty picture can fail
	options.Width, options.Height = max(width*side/max(width, height), 1), max(height*side/max(width, height), 1)
	return options
}

// Board paints a job on the built-in board, and prints the outcome.
func (p *Piece) Board(ctx context.Context, job easel.Job) (result *easel.Result, err error) {
	if p.board == nil {
		if p.board, err = p.open(ctx, underpaint.Options{}); err != nil {
			return nil, err
		}
	}
	result, err = p.board.PaintOnBoard(ctx, job)
	return result, Check(result, err)
}

// App opens one of the drawing apps in fixtures.
func (p *Piece) App(ctx context.Context, name string, viewport image.Point) (*underpaint.Session, error) {
	server, err := fixture.Serve()
	if err != nil {
		return nil, err
	}
	p.closers = append(p.closers, server.Close)
	return p.open(ctx, underpaint.Options{URL: server.URL + fixture.App(name), Viewport: viewport})
}

func (p *Piece) open(ctx context.Context, options underpaint.Options) (*underpaint.Session, error) {
	options.Headed = p.headed
	session, err := underpaint.Open(ctx, options)
	if err == nil {
		p.closers = append([]func(){func() { _ = session.Close() }}, p.closers...)
	}
	return session, err
}

// Still paints the subject on the built-in board, and saves the canvas in at most so many colours.
func (p *Piece) Still(ctx context.Context, options artist.Options, colors int) error {
	result, err := p.Board(ctx, easel.Job{Subject: p.Subject, Planning: options})
	if err != nil {
		return err
	}
	return p.Save(result.Picture, colors)
}

// Check prints the outcome of a painting, and makes an error of failed strokes.
func Check(result *easel.Result, err error) error {
	if err != nil {
		return err
	}
	fmt.Println(result)
	if result.Failed > 0 {
		return fmt.Errorf("%d of %d strokes failed", result.Failed, result.Planned)
	}
	return nil
}

// Stack returns a plan with one picture above another.
func Stack(upper, lower *artist.Plan) *artist.Plan {
	both := *upper
	both.Height, both.Strokes = upper.Height+lower.Height, slices.Clone(upper.Strokes)
	for _, stroke := range lower.Strokes {
		stroke.Points = slices.Clone(stroke.Points)
		for i := range stroke.Points {
			stroke.Points[i].Y += float64(upper.Height)
		}
		both.Strokes = append(both.Strokes, stroke)
	}
	return &both
}
