package easel

import (
	"time"

	"github.com/underpaint/underpaint/artist"
)

// pacing is what a painting has learnt of its own speed.
type pacing struct {
	// deadline is on the clock of elapsed, and zero where there is no time budget.
	deadline time.Duration
	// passEnd is when the present pass has overrun so far that planning anew is better, or zero.
	passEnd time.Duration
	// spent is the seconds that the runs took. Foreseen is what the brush's estimate gave for their strokes, and
	// forChanges for their changes of tool. Each pass halves all four, as an app slows down when its document grows.
	spent, foreseen, forChanges, sentStrokes float64
	// runSize is how many strokes the next run may have.
	runSize int
	// runSeconds is how long a run should take.
	runSeconds float64
	// inGroups is set where strokes are judged a group at a time. The larger the run, the fuller the groups.
	inGroups bool
}

const (
	// firstRun is small, so that a page that does not draw gets few strokes.
	firstRun          = 4
	leastRun, mostRun = 16, 1000
)

// startClock sets the deadline. Setting up counts against the time budget, and so does the last look.
func (p *painting) startClock() {
	// A run costs several round trips, which a slow link should not spend all its time on.
	const briefest, roundTrips = 0.5, 60
	p.runSize, p.runSeconds = firstRun, min(max(briefest, roundTrips*p.roundTrip.Seconds()), 5)
	if budget := p.job.Planning.Time; budget > 0 {
		p.deadline = budget - min(budget/40, time.Second)
	}
}

// outOfTime reports whether the time budget, or the share that the pass has of it, is spent.
func (p *painting) outOfTime() bool {
	return p.deadline > 0 && (p.timeLeft() <= 0 || p.passEnd > 0 && p.elapsed() > p.passEnd)
}

// timeLeft returns how long painting may go on. It gets a quarter of the budget, however long all else has taken.
// Where the app makes it wait, the last wait is as likely to end before the deadline as after it.
func (p *painting) timeLeft() time.Duration {
	return max(p.deadline-p.elapsed()-p.backlog.longestWait/2, p.job.Planning.Time/4-time.Duration(p.result.Seconds.Paint*float64(time.Second)))
}

// strokesInTime returns how many strokes fit into the time that is left, at the rate so far.
func (p *painting) strokesInTime() int {
	if p.deadline == 0 || p.sentStrokes == 0 {
		return mostRun
	}
	left := p.timeLeft()
	if p.passEnd > 0 {
		left = min(left, p.passEnd-p.elapsed())
	}
	return max(int(left.Seconds()*p.sentStrokes/p.spent), 1)
}

// hurried reports whether setting up has had its share of the time budget.
func (e *easel) hurried() bool { return e.spentOver(4) }

// spentOver reports whether more than one of so many parts of the time budget has gone.
func (e *easel) spentOver(parts time.Duration) bool {
	return e.job.Planning.Time > 0 && e.elapsed() > e.job.Planning.Time/parts
}

// cost returns the prices to plan with. Those of a fast canvas are the artist's own, so that a seed gives the same plan there.
func (p *painting) cost() artist.Cost {
	cost, timed := p.pen.cost(), p.job.Planning.Time > 0
	if !timed && p.pen.Pace.Burst && max(cost.ColorChange, cost.WidthChange) < 0.1 {
		return artist.Cost{}
	}
	strokes, changes := 1.0, 1.0
	if p.foreseen > 0 {
		// The changes have been timed, so most of an error is that of the strokes, which are only estimated.
		changes = min(p.spent/(p.foreseen+p.forChanges), 1.5)
		strokes = (p.spent - changes*p.forChanges) / p.foreseen
	} else if timed {
		// A probe is sent and judged alone, which takes about as long as this many strokes in a run.
		const perProbe = 8
		strokes = max(p.probeSeconds/perProbe/(cost.Stroke+3*cost.Point), 1)
	}
	// A change of tool also ends a group of strokes, which then waits for its verdicts.
	wait := 0.0
	if strokes > 2 {
		wait = 0.05
	}
	return artist.Cost{Stroke: strokes * cost.Stroke, Point: strokes * cost.Point, ColorChange: changes*cost.ColorChange + wait, WidthChange: changes * cost.WidthChange}
}

// allowPass gives a pass that was planned for some time half as much again, if enough is then left for another.
func (p *painting) allowPass(planned time.Duration) {
	p.spent, p.foreseen, p.forChanges, p.sentStrokes = p.spent/2, p.foreseen/2, p.forChanges/2, p.sentStrokes/2
	if p.passEnd = 0; 2*planned < p.timeLeft() {
		p.passEnd = p.elapsed() + 3*planned/2
	}
}

// timeForPass returns how long the next pass may paint. The first is short, as its prices are only estimates.
func (p *painting) timeForPass() time.Duration {
	left := max(p.timeLeft(), p.job.Planning.Time/50)
	switch {
	case p.job.DryRun || p.job.Subject.Style(p.job.Planning) != correctable:
		return left
	case p.plan == nil:
		return max(left/8, min(p.shortestPass(), left))
	}
	// Planning takes time in step with painting, and a plan that overruns loses its finest strokes.
	painted, planned := p.result.Seconds.Paint, p.result.Seconds.Plan
	share := 0.9 * max(painted/(painted+planned), 0.25)
	if p.result.Passes == 1 {
		share = min(share, 0.4) // its prices are those of the broadest strokes alone
	}
	return max(time.Duration(share*float64(left)), min(p.shortestPass(), left))
}

// shortestPass returns the time for a few colours and strokes in each. With less, a pass would be all changes of tool, or empty.
func (p *painting) shortestPass() time.Duration {
	cost := p.cost()
	return time.Duration((4*cost.ColorChange + 2*cost.WidthChange) * float64(time.Second))
}

// timeForMore reports whether another pass is worth planning.
func (p *painting) timeForMore() bool {
	perPlan := p.result.Seconds.Plan / float64(p.result.Passes)
	return p.timeLeft().Seconds() > max(p.job.Planning.Time.Seconds()/20, 0.75*perPlan)
}

// timeRun notes how long some strokes took, with the changes of tool before them, and sizes the next run.
func (p *painting) timeRun(strokes []attempt, colors, widths int, took time.Duration) {
	cost := p.pen.cost()
	p.forChanges += float64(colors)*cost.ColorChange + float64(widths)*cost.WidthChange
	for _, stroke := range strokes {
		p.foreseen += cost.Stroke + cost.Point*float64(len(stroke.line))
	}
	p.spent, p.sentStrokes = p.spent+took.Seconds(), p.sentStrokes+float64(len(strokes))
	p.result.Seconds.Paint += took.Seconds()
	seconds := p.runSeconds
	if p.inGroups && p.deadline == 0 {
		seconds = max(seconds, 4)
	}
	if len(strokes) >= p.runSize {
		p.runSize = min(max(int(seconds*float64(len(strokes))/max(took.Seconds(), 1e-3)), leastRun), 32*p.runSize, mostRun)
	}
}
