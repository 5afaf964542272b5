package easel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// stepsOf reads one step from each letter.
func stepsOf(letters string) (steps []executor.Step) {
	covered := &executor.Refusal{Change: executor.Covered}
	for _, letter := range letters {
		steps = append(steps, map[rune]executor.Step{
			'v': {Dispatch: executor.Sent, Verdict: executor.Verified},
			'r': {Dispatch: executor.Sent, Verdict: executor.Redundant},
			'm': {Dispatch: executor.Sent, Verdict: executor.Missing, Err: fault.ErrInk},
			'w': {Dispatch: executor.Sent, Verdict: executor.Wrong, Err: fault.ErrInk},
			'u': {Dispatch: executor.Sent, Verdict: executor.Unreadable, Err: fault.ErrInk},
			'c': {Dispatch: executor.Sent, Verdict: executor.Wrong, Err: covered},
			'?': {Dispatch: executor.Unknown, Err: errors.New("lost")},
			'-': {Dispatch: executor.NotSent},
		}[letter])
	}
	return steps
}

// queued returns a painting with four strokes in its queue, of which the last has another tool.
func queued() *painting {
	p := &painting{easel: &easel{pen: &pen{brush: unmeasured}}, plan: &artist.Plan{}}
	for _, width := range []float64{2, 2, 2, 8} {
		p.plan.Strokes = append(p.plan.Strokes, artist.Stroke{Width: width, Points: []artist.Point{{}, {X: 10}, {X: 10, Y: 10}}})
	}
	p.runSize = 4
	p.enqueue(4)
	return p
}

// tally gives the counts and the queue. A star marks an interrupted stroke.
func (p *painting) tally() string {
	r := p.result
	text := fmt.Sprintf("%dv %dr %df %d again:", r.Verified, r.Redundant, r.Failed, r.Repainted)
	for _, stroke := range p.pending {
		text += fmt.Sprintf(" %d%s", stroke.index, map[bool]string{true: "*"}[stroke.interrupted])
	}
	return text
}

func (p *painting) play(runs string) {
	for letters := range strings.FieldsSeq(runs) {
		sent := p.pending[:len(letters)]
		p.pending = p.pending[len(letters):]
		p.record(sent, stepsOf(letters))
	}
}

func TestEveryStrokeIsCountedOrQueued(t *testing.T) {
	for runs, want := range map[string]string{
		"vrvv":           "3v 1r 0f 0 again:",
		"vw--":           "1v 0r 1f 0 again: 2 3",
		"vu":             "1v 0r 1f 0 again: 2 3",
		"m---":           "0v 0r 0f 0 again: 1 2 0 3",
		"mvm-":           "1v 0r 0f 0 again: 0 2 3",
		"vvm- vv":        "4v 0r 0f 1 again:",
		"vvm- m- m-":     "2v 0r 1f 2 again: 3",
		"vc?-":           "1v 0r 0f 0 again: 1* 2* 3",
		"---- ---- vvvv": "4v 0r 0f 0 again:",
	} {
		p := queued()
		p.play(runs)
		if got := p.tally(); got != want || p.result.done()+len(p.pending) != 4 {
			t.Errorf("%s gave %q, want %q", runs, got, want)
		}
	}
}

func TestOnlyTheRestOfAnInterruptedStrokeIsQueued(t *testing.T) {
	p := queued()
	p.play("???-")
	p.recordExtents([]*float64{nil, new(14.0), new(0.0)})
	if got := p.tally(); got != "1v 0r 0f 0 again: 1 2 3" {
		t.Fatal(got)
	}
	if rest := p.pending[0].line; !slices.Equal(rest, []geom.Point{{X: 10, Y: 4}, {X: 10, Y: 10}}) || len(p.pending[1].line) != 3 {
		t.Errorf("the queue is %v", p.pending)
	}

	p = queued()
	p.pen.Opacity = 0.5
	p.play("c---")
	if p.recordExtents([]*float64{nil}); p.tally() != "0v 0r 1f 0 again: 1 2 3" {
		t.Errorf("with translucent ink: %s", p.tally())
	}
}

func TestAMilestoneHoldsEveryUnsettledStroke(t *testing.T) {
	p := queued()
	p.play("vm--")
	sending := p.pending[:1]
	p.pending = p.pending[1:]
	if got, want := string(p.milestone(sending)), `{"next":4,"owed":[3],"doubtful":[2,1],"verified":1,`; !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyFailuresInARowAreAStreak(t *testing.T) {
	for letters, want := range map[string]string{
		"mmmmm":         "none",
		"mmmmmm":        "does not draw",
		"mmmrmmm":       "does not draw",
		"mmmvmmm":       "none",
		"mmmwmmm":       "none",
		"wwwwwwuuuuuu":  "12 strokes in a row",
		"wwwwwwvwwwwww": "none",
	} {
		var counts failures
		if err := cmp.Or(counts.note(stepsOf(letters)), errors.New("none")); !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %q, want %q", letters, err, want)
		}
	}
}

func TestAStraightStrokeGetsASecondTryAndThenALook(t *testing.T) {
	for runs, want := range map[string]string{
		"vvw- v-": "3v 0r 0f 1 again: 3",
		"vvw- w-": "2v 0r 1f 1 again: 3",
		"vvw- m-": "2v 0r 0f 1 again: 2* 3",
	} {
		p := queued()
		p.pen.Straight = true
		if p.play(runs); p.tally() != want {
			t.Errorf("%s gave %q, want %q", runs, p.tally(), want)
		}
	}
}
