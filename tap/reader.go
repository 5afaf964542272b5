package tap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/underpaint/underpaint/page"
)

const (
	// DefaultSettle is how long a reading waits for an animation to end, unless Options says otherwise.
	DefaultSettle = 3 * time.Second
	// childTimeout is how long a frame or a worker has to answer, on top of the wait for it to settle.
	childTimeout = 10 * time.Second
)

// Options says what to read. The zero value reads every canvas.
type Options struct {
	// Canvas limits the reading to this canvas and those stacked with it.
	Canvas *page.Element
	// Within limits it to the canvases in this element, of which there may be none, and those stacked with them.
	Within *page.Element
	// Settle bounds the wait for drawing to stop. Zero means DefaultSettle, and a negative value no wait.
	Settle time.Duration
	// Labels adds the document's own text over and near each canvas.
	Labels bool
	// SVG adds a list for each inline SVG drawing that is larger than an icon, after the canvases of its frame.
	SVG bool
}

// A Reader reads the canvases of a page that has Scripts. It is safe for concurrent use.
type Reader struct {
	page *page.Page

	mu sync.Mutex
	// pixels holds the last Look's screenshot of each canvas with no stream, by ref. What was out of view is transparent.
	pixels map[string]*image.RGBA
}

// NewReader returns a Reader of p.
func NewReader(p *page.Page) *Reader { return &Reader{page: p, pixels: map[string]*image.RGBA{}} }

// request is the argument of the script's read.
type request struct {
	Only     int   `json:"only"`
	Known    []int `json:"known"`
	Searched bool  `json:"searched"`
	Settle   int64 `json:"settle"`
	Labels   bool  `json:"labels"`
	// single says that Only is itself the canvas or the drawing to read.
	svg, single bool
}

// answer holds the canvases, unless the script needs a search of the document or pictures from workers first.
type answer struct {
	Canvases []wireList `json:"canvases"`
	Search   bool       `json:"search"`
	Held     int        `json:"held"`
	Tickets  []ticket   `json:"tickets"`
}

// Read waits for drawing to settle, and returns a list for each canvas or stack of canvases that is
// shown, in every frame and shadow root. A child frame that has gone or does not answer is passed over.
func (r *Reader) Read(ctx context.Context, options Options) ([]List, error) {
	lists, _, err := r.read(ctx, options)
	return lists, err
}

// read is Read that also returns the frames that did not answer.
func (r *Reader) read(ctx context.Context, options Options) (lists []List, silent []*page.Frame, err error) {
	if err := r.page.Ready(ctx); err != nil {
		return nil, nil, err
	}
	settle := min(max(cmp.Or(options.Settle, DefaultSettle), 0), r.page.Timeout()/2)
	ask := request{Known: []int{}, Settle: settle.Milliseconds(), Labels: options.Labels, svg: options.SVG, single: options.Canvas != nil}
	frames := r.page.Frames()
	if canvas := options.Canvas; canvas != nil {
		frames = []*page.Frame{canvas.Frame}
		ask.Only, ask.Known, ask.Searched = canvas.ID, []int{canvas.ID}, true
	} else if scope := options.Within; scope != nil {
		frames, ask.Only = []*page.Frame{scope.Frame}, scope.ID
	}

	found, failures := make([][]List, len(frames)), make([]error, len(frames))
	var readers sync.WaitGroup
	for i, frame := range frames {
		readers.Go(func() { found[i], failures[i] = r.readFrame(ctx, frame, strconv.Itoa(i), ask) })
	}
	readers.Wait()

	for i, frame := range frames {
		if failures[i] != nil && (frame.IsTop() || options.Canvas != nil) {
			return nil, nil, failures[i]
		}
		if failures[i] != nil && !errors.Is(failures[i], page.ErrNavigated) {
			silent = append(silent, frame)
		}
		lists = append(lists, found[i]...)
	}
	if options.Canvas != nil && len(lists) == 0 {
		return nil, nil, fmt.Errorf("%s is not a canvas that is shown", options.Canvas.Ref)
	}
	return lists, silent, errors.Join(context.Cause(ctx), r.page.Err())
}

func (r *Reader) readFrame(ctx context.Context, frame *page.Frame, name string, ask request) ([]List, error) {
	settle := time.Duration(ask.Settle) * time.Millisecond
	if !frame.IsTop() {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, 2*settle+childTimeout)
		defer cancel()
	}
	if ask.svg && ask.single {
		if drawings, err := readSVG(ctx, frame, name, ask, nil); err != nil || len(drawings) > 0 {
			return drawings, err
		}
	}
	var got answer
	err := frame.Call(ctx, page.Main, "tap.read", &got, ask)
	if err == nil && got.Search {
		ask.Searched = true
		if ask.Known, err = r.search(ctx, frame); err == nil {
			err = frame.Call(ctx, page.Main, "tap.read", &got, ask)
		}
	}
	if err == nil && len(got.Tickets) > 0 {
		err = frame.Call(ctx, page.Main, "tap.finish", &got, got.Held, r.borrow(ctx, frame, got.Tickets, settle))
	}
	if err != nil {
		return nil, err
	}
	lists := make([]List, len(got.Canvases))
	for i := range got.Canvases {
		if lists[i], err = got.Canvases[i].list(frame, name); err != nil {
			return nil, fmt.Errorf("a canvas is unreadable: %w", err)
		}
	}
	if !ask.svg || ask.single {
		return lists, nil
	}
	drawings, err := readSVG(ctx, frame, name, ask, lists)
	return slices.Concat(lists, drawings), err
}

// search returns the ids of a frame's canvases, with those in shadow roots from before the tap.
func (r *Reader) search(ctx context.Context, frame *page.Frame) ([]int, error) {
	canvases, err := r.page.Canvases(ctx)
	ids := []int{}
	for _, canvas := range canvases {
		if canvas.Frame == frame {
			ids = append(ids, canvas.ID)
		}
	}
	return ids, err
}
