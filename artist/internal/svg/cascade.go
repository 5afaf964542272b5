package svg

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/underpaint/underpaint/internal/base/csscolor"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// maxMatches bounds the work of holding every rule against every element, and of expanding variables.
const maxMatches = 50_000_000

// unbounded matches the selectors that search a whole subtree or its text.
var unbounded = regexp.MustCompile(`(?i):(has|contains|matches)|#=`)

type rule struct {
	*block
	selector cascadia.Sel
	// upward and sideways count the parts of the selector that may search all ancestors, or all siblings.
	upward, sideways, length float64
}

// applyStyles folds into each element's attributes the declarations that win the cascade.
func (r *reader) applyStyles() error {
	rules := r.rules()
	for _, e := range r.all {
		var matched []*block
		ancestors := e.lineage()
		for _, rule := range rules {
			cost := (rule.length + float64(len(e.attributes["class"]))) / 8
			if rule.upward+rule.sideways > 0 {
				// Backtracking tries each way to choose so many of the ancestors.
				cost *= math.Pow(float64(len(ancestors)), rule.upward) / math.Gamma(rule.upward+1) * math.Pow(float64(r.widest), rule.sideways)
			}
			if r.work += 1 + cost; !(r.work <= maxMatches) {
				return errTooLarge
			}
			if rule.selector.Match(e.node) {
				matched = append(matched, rule.block)
				r.work += 10 * float64(len(rule.declarations))
			}
		}
		if style := e.attributes["style"]; style != "" {
			matched = append(matched, r.parseCSS(style, true)[0])
		}
		r.cascade(e, matched)
		for name, value := range e.attributes {
			// An inherited property is expanded where the element is drawn, which may be under a <use>.
			if defaults[name] == "" && !strings.HasPrefix(name, "--") && name != "style" {
				e.attributes[name] = r.expand(value, ancestors, 0)
			}
		}
	}
	return r.err
}

// rules returns a rule for each selector of the style sheets, the weakest first.
func (r *reader) rules() (rules []rule) {
	for _, b := range r.parseCSS(string(r.sheets), false)[1:] {
		_, selectors, _ := csscolor.CutCall("(" + b.selectors + ")")
		for _, text := range selectors {
			selector, err := cascadia.Parse(text)
			if err != nil || unbounded.MatchString(text) || r.release1 && !release1Selector.MatchString(text) {
				r.ignoreRule(text)
				continue
			}
			sideways := strings.Count(text, "~") + min(strings.Count(text, "-child")+strings.Count(text, "-of-type"), 1)
			rules = append(rules, rule{b, selector, float64(strings.Count(text, " ")), float64(sideways), float64(len(text))})
		}
	}
	rank := func(a rule) []int {
		specificity := a.selector.Specificity()
		if a.layered {
			return append([]int{0}, specificity[:]...)
		}
		return append([]int{1}, specificity[:]...)
	}
	slices.SortStableFunc(rules, func(a, b rule) int { return slices.Compare(rank(a), rank(b)) })
	return rules
}

// cascade applies blocks over an element's attributes. A colour that cannot be read leaves the one before it.
func (r *reader) cascade(e *element, blocks []*block) {
	for _, important := range []bool{false, true} {
		for _, b := range blocks {
			for _, d := range b.declarations {
				if d.important == important && r.accepts(d.property, d.value) {
					e.attributes[d.property] = d.value
				}
			}
		}
	}
}

// accepts reports whether a value may stand, and warns of a colour that may not.
func (r *reader) accepts(property, value string) bool {
	word := strings.ToLower(value)
	if r.release1 || !slices.Contains([]string{"fill", "stroke", "color", "stop-color"}, property) || strings.Contains(word, "var(") ||
		strings.HasPrefix(word, "url(") || slices.Contains([]string{"none", "currentcolor", "inherit", "unset", "initial"}, word) {
		return true
	}
	_, ok := parseColor(strings.ReplaceAll(word, "currentcolor", "black"))
	if !ok {
		r.warn("the colour %s is not understood and is ignored", safetext.Quote(value, 40))
	}
	return ok
}

// expand replaces each var() by the value that the innermost of the ancestors gives it, or by its fallback.
// It returns "" for a value that has neither.
func (r *reader) expand(value string, ancestors []*element, depth int) string {
	const deepest = 32
	var expanded strings.Builder
	for !r.release1 {
		at := strings.Index(value, "var(")
		if at < 0 {
			break
		}
		name, arguments, rest := csscolor.CutCall(value[at:])
		if r.work += float64(len(value) + len(ancestors)); r.work > maxMatches {
			r.err = errTooLarge
		}
		if name == "" || depth > deepest || r.err != nil {
			return ""
		}
		found := ""
		for i, e := range slices.Backward(ancestors) {
			if declared := e.attributes[arguments[0]]; declared != "" && strings.HasPrefix(arguments[0], "--") {
				found = r.expand(declared, ancestors[:i+1], depth+1)
				break
			}
		}
		if found = cmp.Or(found, r.expand(strings.Join(arguments[1:], ","), ancestors, depth+1)); found == "" {
			r.warn("the variable %s has no value", safetext.Quote(arguments[0], 40))
			return ""
		}
		r.work += float64(len(found))
		expanded.WriteString(value[:at] + found)
		value = rest
	}
	if expanded.Len() == 0 {
		return value
	}
	return expanded.String() + value
}

// lineage returns the element's ancestors in the file, outermost first, and then itself.
func (e *element) lineage() (line []*element) {
	for ; e != nil; e = e.parent {
		line = append(line, e)
	}
	slices.Reverse(line)
	return line
}

// link gives an element the twin that selectors are matched against. They take names in lower case.
func (e *element) link(parent *element) {
	e.parent, e.node = parent, &html.Node{Type: html.ElementNode, Data: strings.ToLower(e.name)}
	for name, value := range e.attributes {
		e.node.Attr = append(e.node.Attr, html.Attribute{Key: strings.ToLower(name), Val: value})
	}
	if parent == nil {
		(&html.Node{Type: html.DocumentNode}).AppendChild(e.node)
		return
	}
	parent.children = append(parent.children, e)
	parent.node.AppendChild(e.node)
}
