// Package recording saves the steps of a task by what they mean, and fits them to the page again.
//
// A step is described by the same code when it is recorded and when it is replayed, and fits only if the two agree.
package recording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/formats"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/base/textfile"
)

const maxBytes = 64 << 20

// Recording is a saved task.
type Recording struct {
	Version  int    `json:"version"`
	Task     string `json:"task,omitempty"`
	URL      string `json:"url"`
	Viewport [2]int `json:"viewport,omitzero"`
	// Inputs are the names that stand in the other fields as {name}.
	Inputs []string `json:"inputs,omitempty"`
	// Answer is what the model said then.
	Answer string `json:"recorded_answer,omitempty"`
	Steps  []Step `json:"steps"`
}

// A Step is an action with no refs, and what has to be true around it.
type Step struct {
	executor.Action
	// On and Onto stand for the action's ref and to_ref.
	On   *Target `json:"target,omitempty"`
	Onto *Target `json:"to_target,omitempty"`
	// Within names the labelled object on the target canvas from whose top left the action's point counts.
	Within string `json:"within,omitempty"`
	Precondition
	// Copied says that the text to enter was read from the page, which must show it again.
	Copied bool `json:"copied,omitempty"`
	// Paint holds the arguments of the paint tool, for the act "paint".
	Paint json.RawMessage `json:"paint,omitempty"`
	// Then is what appeared after the step.
	Then []Shown `json:"then,omitempty"`

	// secret names the input that the step's text is, if it went into a password field.
	secret string
}

// A Precondition is what was at a step's place, besides its target.
type Precondition struct {
	// Reads is the text or the object at the step's point, or the words of what it names in another way. ReadsTo is that at a drag's end.
	Reads   string `json:"reads,omitempty"`
	ReadsTo string `json:"reads_to,omitempty"`
	// Near is the canvas text that is nearest to a bare point.
	Near string `json:"near,omitempty"`
	// Size is that of the labelled object, the element or the viewport in which a click names a point.
	Size [2]int `json:"size,omitzero"`
	// Was is the state of a control that a click toggles.
	Was string `json:"was,omitempty"`
}

// Shown is a text that the page shows, or with the role "url" the path of its address.
type Shown struct {
	Role string `json:"role"`
	Name string `json:"name"`
}

// IsPaint reports whether the step is a whole painting, and no action.
func (s Step) IsPaint() bool { return s.Act == "paint" }

// String describes the step in a line. It leaves out what is typed, which may be a password.
func (s Step) String() string {
	words := []string{s.Act}
	add := func(prefix, text string) {
		if text != "" {
			words = append(words, prefix+safetext.Quote(text, 100))
		}
	}
	add("", s.Key+s.URL+s.Object)
	if !s.enters() && s.Text != nil {
		add("", *s.Text)
	}
	if add("", s.Selector); s.On != nil || s.Ref != "" {
		words = append(words, safetext.Line(s.Ref+s.On.String()))
	}
	if add("to ", s.ToObject+s.ToSelector); s.Onto != nil || s.ToRef != "" {
		words = append(words, "to "+safetext.Line(s.ToRef+s.Onto.String()))
	}
	return strings.Join(words, " ")
}

func (s Step) enters() bool { return s.Act == "fill" || s.Act == "type" }

// entered returns the text of a fill or a type.
func (s Step) entered() string {
	for _, text := range []*string{s.Text, s.Value} {
		if text != nil && s.enters() {
			return *text
		}
	}
	return ""
}

// Load reads a recording and checks it. Its inputs are still names.
func Load(path string) (*Recording, error) {
	text, err := textfile.Read(path, nil, maxBytes)
	if err != nil {
		return nil, err
	}
	var head struct{ Version int }
	if err := textfile.DecodeJSON(path, text, &head, textfile.IgnoreUnknown); err != nil {
		return nil, err
	}
	if head.Version > formats.Recording {
		return nil, fault.Input("%s has format version %d, and this program reads up to %d: use a newer one", path, head.Version, formats.Recording)
	}
	var r Recording
	if err := textfile.DecodeJSON(path, text, &r, textfile.RefuseUnknown); err != nil {
		return nil, err
	}
	if r.Version < 1 || r.Steps == nil {
		return nil, fault.Input(`%s is not a recording: it needs "version" and "steps"`, path)
	}
	actions := make([]executor.Action, len(r.Steps))
	for i, step := range r.Steps {
		if step.Ref != "" || step.ToRef != "" {
			return nil, fault.Input(`%s: step %d has a ref, which means nothing on another day: give a "target"`, path, i+1)
		}
		if actions[i] = step.Action; step.On != nil {
			actions[i].Selector = "target"
		}
		if step.Onto != nil {
			actions[i].ToSelector = "target"
		}
		if step.IsPaint() {
			actions[i] = executor.Action{Act: "screenshot"}
		}
	}
	if err := executor.Validate(actions); err != nil && len(actions) > 0 {
		return nil, fault.Input("%s: %w", path, err)
	}
	return &r, nil
}

var pairOfNumbers = regexp.MustCompile(`\[\n *(\d+),\n *(\d+)\n *\]`)

// write saves the recording with one step to a line.
func (r Recording) write(path string) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	steps := r.Steps
	r.Steps = []Step{}
	if err := encoder.Encode(r); err != nil {
		return err
	}
	head := pairOfNumbers.ReplaceAllString(strings.TrimSuffix(out.String(), "]\n}\n"), "[$1, $2]")
	out.Reset()
	out.WriteString(head)
	encoder.SetIndent("", "")
	for i, step := range steps {
		fmt.Fprintf(&out, "%s\n    ", ","[:min(i, 1)])
		if err := encoder.Encode(step); err != nil {
			return err
		}
		out.Truncate(out.Len() - len("\n"))
	}
	out.WriteString("\n  ]\n}\n")
	return atomicfile.WriteBytes(path, out.Bytes())
}
