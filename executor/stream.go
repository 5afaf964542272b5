package executor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// On a link faster than slowLink, strokes wait for the work that an app puts off after a change of tool.
const slowLink = 8 * time.Millisecond

// separator is the key that tells the guard of the next segment. The page never sees it.
var separator = []keyEvent{{Type: "rawKeyDown", Key: "F24"}}

// stream is segments on their way to one document; see js/stream.js. All input goes in one, and
// a single step is a stream of one. Segments follow each other with no round trip between them.
type stream struct {
	*batch
	segments []*segment
	start    circumstances
	// unanswered holds the replies to input that are still due.
	unanswered []*browser.Reply

	mu sync.Mutex
	// current is the last segment that the guard has reported on.
	current int
	halted  bool
}

// circumstances is what the page says as a stream starts.
type circumstances struct {
	// Mac says that the page takes itself to be on one, and SlowLoop that its app draws far fewer frames than the browser.
	Mac, SlowLoop bool
	// InField says that the focus is in a text field, Popup that the browser's own list or picker gets the keys,
	// and Locked that the pointer is locked.
	InField, Popup, Locked bool
}

// sendOne sends the segment of one action, and gives its outcome.
func (b *batch) sendOne(ctx context.Context, f *segment) Step {
	if _, _, err := b.send(ctx, f); err != nil {
		return failed(NotSent, err)
	}
	return f.step(ctx)
}

// send sends segments, and leaves the pointer released. It counts those that the guard reached,
// and those of which anything was written. An error means that the first one's needs are not met.
func (b *batch) send(ctx context.Context, segments ...*segment) (reached, written int, err error) {
	s := &stream{batch: b, segments: segments}
	plans := make([]guardPlan, len(segments))
	for i, f := range segments {
		b.serial++
		f.stream, f.plan.Serial, f.outcomes = s, b.serial, map[int]outcome{}
		plans[i] = f.plan
	}
	defer s.listen()()
	if err := s.begin(ctx, plans); err != nil {
		return 0, 0, err
	}
	for ; written < len(segments) && (written == 0 || s.separate(ctx, written)); written++ {
		f := segments[written]
		f.complete = f.input(ctx, f)
	}
	return s.finish(ctx, written-1) + 1, written, nil
}

// begin hands the page the plans. A list or a picker that was left open would take their input, so it is closed first.
func (s *stream) begin(ctx context.Context, plans []guardPlan) error {
	t := s.segments[0].target
	for tries := 0; ; tries++ {
		var answer struct {
			circumstances
			Refusal *unmet
		}
		if err := t.Frame.Call(ctx, page.Isolated, "stream.start", &answer, plans); err != nil {
			return asRefusal(err)
		}
		if s.start = answer.circumstances; answer.Refusal == nil || !answer.Popup || tries == mostEscapes {
			return answer.Refusal.err(t)
		}
		if err := cmp.Or(s.toPopup(ctx, chords("Escape")), t.Frame.NextFrames(ctx, 1)); err != nil {
			return asRefusal(err)
		}
	}
}

// listen follows the guard's reports until stop is called.
func (s *stream) listen() (stop func()) {
	stopReports := s.page.Listen("guard", func(_ *page.Frame, data json.RawMessage) {
		var update progress
		if json.Unmarshal(data, &update) == nil {
			s.note(update)
		}
	})
	stopStrays := s.page.Listen("stray", func(from *page.Frame, data json.RawMessage) {
		s.mu.Lock()
		defer s.mu.Unlock()
		// A drag that may leave its frame passes over others, which see nothing of it.
		if first := s.segments[0]; from == first.target.Frame || (first.plan.Loose && first.seen.Began > 0) {
			return
		}
		s.halted = true
		for _, f := range s.segments[s.current:] {
			if f.stray == "" {
				_ = json.Unmarshal(data, &f.stray)
			}
		}
	})
	return func() {
		stopReports()
		stopStrays()
	}
}

func (s *stream) note(update progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	index := update.Serial - s.segments[0].plan.Serial
	if index < 0 || index >= len(s.segments) {
		return
	}
	for ; s.current < index; s.current++ {
		s.segments[s.current].stray = "" // the guard saw all of it
	}
	f := s.segments[index]
	for _, o := range update.Outcomes {
		f.outcomes[o.Index] = o
	}
	if update.Arrived >= f.seen.Arrived && (update.Halt != nil || f.seen.Halt == nil) {
		f.seen = update
	}
	s.halted = s.halted || update.Halt != nil
}

// stopped reports whether more input would only be swallowed.
func (s *stream) stopped() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.halted || s.segments[0].target.left()
}

// separate announces a segment after the first, and reports whether it is to be sent.
func (s *stream) separate(ctx context.Context, index int) bool {
	next := s.segments[index]
	if next.plan.Ink != nil && s.linkTime(ctx) < slowLink && s.drain(ctx, 0) == nil {
		_ = next.target.Frame.NextFrames(ctx, 0) // finish reports a page that is lost
	}
	if ctx.Err() != nil || s.stopped() || !s.segments[index-1].complete {
		return false
	}
	s.keys(s.setModifiers(0))
	s.keys(separator)
	return true
}

// drain waits until at most keep events are unanswered.
func (s *stream) drain(ctx context.Context, keep int) error {
	for len(s.unanswered) > keep {
		var refusal *browser.ProtocolError
		// The browser refuses input between two documents; the guard's count says what arrived.
		if err := s.page.Wait(ctx, s.unanswered[0], nil); err != nil && !errors.As(err, &refusal) {
			return err
		}
		s.unanswered = s.unanswered[1:]
	}
	return nil
}

// finish waits for the input to arrive, takes the guard's last word, and releases the pointer.
// It returns the segment that the guard got to or, if contact was lost, the last that was heard of.
func (s *stream) finish(ctx context.Context, last int) int {
	ctx, cancel := withGrace(ctx)
	defer cancel()
	t := s.segments[0].target
	var final progress
	lost := s.drain(ctx, 0)
	if lost == nil && t.left() {
		lost = errors.Join(page.ErrNavigated, s.lift(ctx))
	}
	if lost == nil {
		lost = t.Frame.Call(ctx, page.Isolated, "stream.finish", &final, last, s.segments[last].complete)
	}
	s.note(final)
	s.mu.Lock()
	current := s.current
	s.mu.Unlock()
	f := s.segments[current]
	switch {
	case lost != nil:
		f.lost = lost
	case f.keep != nil && f.complete && final.Halt == nil && final.Began > 0:
		f.keep(final.Native)
	case final.Holding && len(f.sent) > 0:
		f.lost = f.release(ctx, f.sent[min(max(final.Arrived, 1), len(f.sent))-1])
	default:
		f.lost = s.lift(ctx)
	}
	return current
}
