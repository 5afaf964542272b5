package chart

import (
	"fmt"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A Reading is the charts of a page, with what they leave unexplained.
type Reading struct {
	Charts []Chart `json:"charts"`
	// Complete means that Unread is empty: every mark has a role, and no value, name or axis is a guess.
	Complete bool     `json:"complete"`
	Unread   []Unread `json:"unread,omitempty"`

	// canvases holds what is unread on canvases that gave no chart.
	canvases []Unread
	refusal  string
}

// Unread is a part of a page that was not read, or whose reading is a guess.
type Unread struct {
	// Ref is empty for the page as a whole.
	Ref    string `json:"ref"`
	Reason string `json:"reason"`
	// Box is where it lies, in CSS pixels of the canvas.
	Box display.Box `json:"box"`
}

// String says what is unread and where.
func (u Unread) String() string {
	if u.Ref == "" {
		return u.Reason
	}
	return fmt.Sprintf("%s (%s at %.0f,%.0f %.0fx%.0f)", u.Reason, u.Ref, u.Box.X, u.Box.Y, u.Box.Width, u.Box.Height)
}

// A topic is what a gap in a reading is about. A tooltip can settle all but the first.
type topic int

const (
	topicDrawing topic = iota
	topicAxis
	topicStacking
	topicNames
	topicDates
)

// An issue keeps a chart from being complete. One with no box concerns the whole chart.
type issue struct {
	topic  topic
	reason string
	box    box
}

func (c *Chart) note(text string) {
	if !slices.Contains(c.Notes, text) {
		c.Notes = append(c.Notes, text)
	}
}

// flag makes a chart incomplete.
func (c *Chart) flag(about topic, reason string) { c.report(issue{topic: about, reason: reason}) }

func (c *Chart) report(issues ...issue) {
	for _, i := range issues {
		if !slices.Contains(c.issues, i) {
			c.issues = append(c.issues, i)
			c.note(i.reason)
		}
	}
}

// resolve withdraws the issues of a topic.
func (c *Chart) resolve(about topic) {
	for _, i := range c.issues {
		c.Notes = slices.DeleteFunc(c.Notes, func(note string) bool { return i.topic == about && note == i.reason })
	}
	c.issues = slices.DeleteFunc(c.issues, func(i issue) bool { return i.topic == about })
}

func (c *Chart) unread() []Unread {
	return collect(c.issues, func(i issue) Unread {
		if i.box == (box{}) {
			i.box = c.area
		}
		return Unread{Ref: c.Ref, Reason: i.reason, Box: wholePixels(i.box)}
	})
}

func wholePixels(b box) box {
	return between(math.Floor(b.X)+0, math.Floor(b.Y)+0, math.Ceil(b.Right()), math.Ceil(b.Bottom()))
}

// tally sets Complete and Unread from the issues.
func (r *Reading) tally() {
	r.Unread = nil
	for i := range r.Charts {
		c := &r.Charts[i]
		c.Complete, r.Unread = len(c.issues) == 0, append(r.Unread, c.unread()...)
	}
	r.Unread = append(r.Unread, r.canvases...)
	r.Complete = len(r.Unread) == 0
}

// Remainder returns the part of Unread that no chart's notes mention: the canvases that gave no chart.
func (r Reading) Remainder() []Unread { return r.canvases }

// Refusal names the first kind of chart that was recognised on a canvas with no other, and is not read. It is empty if there is none.
func (r Reading) Refusal() string { return r.refusal }
