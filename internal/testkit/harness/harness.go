// Package harness holds what the benchmark programs share: their main function, their browsers and their helper programs.
package harness

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/builtin/boardjob"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/page"
)

// Main parses the flags and calls run, whose context Ctrl-C ends. An error is exit code 1.
func Main(run func(context.Context) error) {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Parts are a benchmark's measurements, by name.
type Parts map[string]func(context.Context) error

// Run runs the parts that a comma-separated list names, in its order. One that fails does not stop the others.
func (p Parts) Run(ctx context.Context, list string) (failures error) {
	names := strings.Split(list, ",")
	if i := slices.IndexFunc(names, func(name string) bool { return p[name] == nil }); i >= 0 {
		return fmt.Errorf("there is no part %q", names[i])
	}
	for _, name := range names {
		if err := p[name](ctx); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	return failures
}

// Bench is a session and the server of its pages.
type Bench struct {
	*underpaint.Session
	Server *fixture.Server
}

// With calls work with a new session and a fixture server, and closes both.
func With(ctx context.Context, options underpaint.Options, work func(Bench) error) (err error) {
	var b Bench
	if b.Server, err = fixture.Serve(); err != nil {
		return err
	}
	defer b.Server.Close()
	if b.Session, err = underpaint.Open(ctx, options); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	return work(b)
}

// Eval is fixture.Eval on the session's page, with an expression formatted as by fmt.Sprintf.
func (b Bench) Eval(ctx context.Context, out any, format string, args ...any) error {
	return fixture.Eval(ctx, b.Page(), fmt.Sprintf(format, args...), out)
}

// OpenTab shows a fixture in another window of the browser, with only the given scripts.
// It returns the function that closes that window.
func (b Bench) OpenTab(ctx context.Context, path string, scripts []page.Script) (*page.Page, func(), error) {
	conn := b.Page().Conn()
	id, err := conn.NewTab(ctx, true)
	if err != nil {
		return nil, nil, err
	}
	tab, err := page.Open(ctx, conn, id, page.Options{Scripts: scripts, Timeout: 10 * time.Minute})
	if err != nil {
		return nil, nil, err
	}
	if err = tab.SetViewport(ctx, 1000, 700, 1); err == nil {
		err = tab.Navigate(ctx, b.Server.URL+path)
	}
	return tab, func() { tab.Close(); _ = conn.CloseTab(ctx, id) }, err
}

// OnBoard calls work with a session on a built-in board, and the job as it should be painted there.
// An empty cdp launches a browser.
func OnBoard(ctx context.Context, cdp string, job easel.Job, work func(*underpaint.Session, easel.Job) error) error {
	board, job, err := boardjob.Serve(job)
	if err != nil {
		return err
	}
	defer board.Close()
	session, err := underpaint.Open(ctx, underpaint.Options{CDP: cdp, URL: board.URL, Viewport: board.Viewport})
	if err != nil {
		return err
	}
	return errors.Join(work(session, job), session.Close())
}

// PaintOnBoard paints a job on a built-in board.
func PaintOnBoard(ctx context.Context, cdp string, job easel.Job) (result *easel.Result, err error) {
	err = OnBoard(ctx, cdp, job, func(session *underpaint.Session, job easel.Job) (err error) {
		result, err = session.Paint(ctx, job)
		return err
	})
	return result, err
}

// LiveHeap counts a page's JavaScript heap and its array buffers after a collection.
func LiveHeap(ctx context.Context, tab *page.Page) (int64, error) {
	if err := tab.Command(ctx, "HeapProfiler.collectGarbage", nil, nil); err != nil {
		return 0, err
	}
	var usage struct {
		Used    float64 `json:"usedSize"`
		Buffers float64 `json:"backingStorageSize"`
	}
	err := tab.Command(ctx, "Runtime.getHeapUsage", nil, &usage)
	return int64(usage.Used + usage.Buffers), err
}

// Unguarded sends the events of strokes in the executor's window, with no guard and no verdicts.
// Unless distinct is set, the browser may merge their moves.
func Unguarded(ctx context.Context, tab *page.Page, toViewport page.Projection, paths [][]page.Point, distinct bool) error {
	const window = 160
	var due []*browser.Reply
	send := func(kind, button string, buttons int, at page.Point) {
		at = toViewport.Apply(at)
		due = append(due, tab.Send("Input.dispatchMouseEvent", map[string]any{"type": kind, "x": at.X, "y": at.Y, "button": button, "buttons": buttons, "clickCount": 1}))
	}
	for i, path := range paths {
		send("mouseMoved", "none", 0, path[0])
		send("mousePressed", "left", 1, path[0])
		for k, at := range path[1:] {
			buttons := 1
			if distinct {
				buttons |= k % 2 * 16
			}
			send("mouseMoved", "left", buttons, at)
		}
		send("mouseReleased", "left", 0, path[len(path)-1])
		for ; len(due) > window || (i == len(paths)-1 && len(due) > 0); due = due[1:] {
			// Input is refused between two documents, which the navigation trap brings about.
			if tab.Wait(ctx, due[0], nil) != nil && tab.Err() != nil {
				return tab.Err()
			}
		}
	}
	return nil
}

// Paths returns the path of each stroke.
func Paths(strokes []executor.Action) (paths [][]page.Point) {
	for _, stroke := range strokes {
		paths = append(paths, stroke.Path)
	}
	return paths
}
