package recording

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Inputs are values that are kept out of files and prompts, by the names that stand for them.
type Inputs map[string]string

// shortestHidden is the length from which a value is hidden wherever it occurs. A shorter one would match by chance.
const shortestHidden = 4

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// add returns the name of a value, which is made from a label if the value is new.
func (in Inputs) add(label, value string) string {
	for _, name := range slices.Sorted(maps.Keys(in)) {
		if in[name] == value {
			return name
		}
	}
	stem := cmp.Or(strings.Trim(notInName.ReplaceAllString(strings.ToLower(safetext.Cut(label, 30)), "_"), "_"), "password")
	name := stem
	for n := 2; in[name] != ""; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	in[name] = value
	return name
}

// Expand replaces each {name} by its value.
func (in Inputs) Expand(text string) string {
	var pairs []string
	for name, value := range in {
		pairs = append(pairs, "{"+name+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Hide replaces each value by its {name}, also as a URL or a quotation spells it.
func (in Inputs) Hide(text string) string { return in.hide(text, shortestHidden) }

func (in Inputs) hide(text string, shortest int) string {
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Or(len(in[b])-len(in[a]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(in), longestFirst) {
		if value := in[name]; len(value) >= max(shortest, 1) {
			quoted := strconv.Quote(value)
			for _, spelling := range []string{"{" + name + "}", value, url.QueryEscape(value), url.PathEscape(value), quoted[1 : len(quoted)-1]} {
				pairs = append(pairs, spelling, "{"+name+"}")
			}
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// HideEntered returns steps in which what is entered holds no value, however short.
func (in Inputs) HideEntered(steps []Step) []Step {
	steps = slices.Clone(steps)
	for i, step := range steps {
		if step.enters() {
			steps[i].Text, steps[i].Value = new(in.hide(step.entered(), 1)), nil
		}
	}
	return steps
}

// With returns the recording with its inputs filled in. All of them must be given.
func (r *Recording) With(given Inputs) (*Recording, error) {
	used := Inputs{}
	for _, name := range r.Inputs {
		value, found := given[name]
		if used[name] = value; !found {
			return nil, fault.Input("the recording needs the input %s: set %s, or give %s NAME=VALUE", safetext.Quote(name, 40), Variable(name), fault.Option("input"))
		}
	}
	filled, err := r.mapText(used.Expand)
	filled.Task, filled.Answer = r.Task, r.Answer
	return filled, err
}

// VariablePrefix starts the names of the environment variables that give inputs.
const VariablePrefix = "UNDERPAINT_INPUT_"

// Variable returns the name of the environment variable that gives an input.
func Variable(name string) string { return VariablePrefix + strings.ToUpper(name) }

// mapText returns a copy in which every text that came from a page or a user has been changed.
func (r *Recording) mapText(change func(string) string) (*Recording, error) {
	var walk func(value any) any
	walk = func(value any) any {
		switch value := value.(type) {
		case string:
			return change(value)
		case []any:
			for i := range value {
				value[i] = walk(value[i])
			}
		case map[string]any:
			for key := range value {
				if !slices.Contains([]string{"act", "role", "inputs"}, key) {
					value[key] = walk(value[key])
				}
			}
		}
		return value
	}
	var tree any
	changed := &Recording{}
	data, err := json.Marshal(r)
	if err == nil {
		_ = json.Unmarshal(data, &tree)
		data, _ = json.Marshal(walk(tree)) // it came from JSON
		err = json.Unmarshal(data, changed)
	}
	return changed, err
}
