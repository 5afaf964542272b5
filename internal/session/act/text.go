package act

import (
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/internal/session/observe"
)

const (
	// mostNotes is how many steps of a batch get a line for their note.
	mostNotes = 20
	// longestMessage bounds an error or a note.
	longestMessage = 800
	// sentUnchanged keeps "no change" from reading as "try again".
	sentUnchanged = "no change seen, but the input did arrive: do not repeat it"
)

// text writes the reply: a summary, then each step's note or failure and the observation that followed it.
func (b *batch) text() string {
	lines, notes := []string{b.summary()}, 0
	for i, step := range b.outcome.Steps {
		label := fmt.Sprintf("step %d (%s)", i+1, b.actions[i].Act)
		switch {
		case step.Error != "":
			lines = append(lines, fmt.Sprintf("%s failed, %s: %s", label, delivery(step.Dispatch), message(step.Error)))
			if strings.HasPrefix(step.Note, locate.SemanticsNote) {
				lines = append(lines, label+": "+locate.SemanticsNote)
			}
		case step.Note != "" && (notes < mostNotes || b.actions[i].Traits().SessionOnly || strings.HasPrefix(step.Note, locate.SemanticsNote)):
			lines = append(lines, label+": "+message(strings.TrimPrefix(step.Note, "screenshot: ")))
			notes++
		case b.options.Observe == observeEach && step.OK():
			lines = append(lines, label+": done")
		}
		for line := range strings.SplitSeq(b.observed[i], "\n") {
			if line == observe.Unchanged && b.inputArrived(i) {
				line = sentUnchanged
			}
			lines = append(lines, line)
		}
	}
	return joinLines(lines...)
}

// summary counts the steps that held, the strokes by verdict, and the steps that were not tried.
func (b *batch) summary() string {
	steps := b.outcome.Steps
	summary := fmt.Sprintf("%d of %d done", b.outcome.Completed, len(steps))
	verdicts, untried := map[executor.Verdict]int{}, 0
	for _, step := range steps {
		verdicts[step.Verdict]++
		if step.Dispatch == executor.NotSent && step.Error == "" {
			untried++
		}
	}
	for _, verdict := range []executor.Verdict{executor.Verified, executor.Redundant, executor.Missing, executor.Wrong, executor.Unreadable} {
		if verdicts[verdict] > 0 {
			summary += fmt.Sprintf(", %d %s", verdicts[verdict], verdict)
		}
	}
	if untried > 0 {
		summary += fmt.Sprintf(", the last %d not sent", untried)
	}
	return summary
}

func delivery(dispatch executor.Dispatch) string {
	switch dispatch {
	case executor.Sent:
		return "but was sent"
	case executor.NotSent:
		return "not sent"
	default:
		return "and may have been sent, so look before repeating it"
	}
}

// inputArrived reports whether the observation after a step covers any input that reached the page.
func (b *batch) inputArrived(last int) bool {
	for i := last; i >= 0 && (i == last || b.observed[i] == ""); i-- {
		if b.outcome.Steps[i].Dispatch == executor.Sent && !b.actions[i].Traits().ReadOnly {
			return true
		}
	}
	return false
}

func message(text string) string { return safetext.Cut(safetext.Line(text), longestMessage) }

func unobserved(err error) string { return "not observed: " + message(err.Error()) }

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
