package svg

import (
	"regexp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// maxMatches bounds the work of holding every rule against every element.
const maxMatches = 50_000_000

var (
	comment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	// compound matches the selectors that are supported, such as "path", "#a" and "g.b.c".
	compound     = regexp.MustCompile(`^(\*|[\w-]+)?([.#][\w-]+)*$`)
	selectorPart = regexp.MustCompile(`[.#]?[\w-]+`)
)

type rule struct {
	parts        []string
	specificity  int
	declarations [][2]string
}

// applyStyles overwrites attributes with the rules that match, and those with the style attribute.
func (r *reader) applyStyles() error {
	rules, work := r.parseRules(comment.ReplaceAllString(string(r.sheets), "")), 0
	slices.SortStableFunc(rules, func(a, b rule) int { return a.specificity - b.specificity })
	for _, e := range r.all {
		names := []string{e.name, "#" + e.attributes["id"]}
		for class := range strings.FieldsSeq(e.attributes["class"]) {
			names = append(names, "."+class)
		}
		for _, rule := range rules {
			if work += len(names) * (1 + len(rule.parts)); work > maxMatches {
				return errTooLarge
			}
			if !slices.ContainsFunc(rule.parts, func(part string) bool { return !slices.Contains(names, part) }) {
				e.declare(rule.declarations)
				work += 10 * len(rule.declarations)
			}
		}
		e.declare(parseDeclarations(comment.ReplaceAllString(e.attributes["style"], "")))
	}
	return nil
}

func (e *element) declare(declarations [][2]string) {
	for _, declaration := range declarations {
		e.attributes[declaration[0]] = declaration[1]
	}
}

func parseDeclarations(text string) (declarations [][2]string) {
	for declaration := range strings.SplitSeq(text, ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			value = strings.TrimSuffix(strings.TrimSpace(value), "!important")
			declarations = append(declarations, [2]string{strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)})
		}
	}
	return declarations
}

func (r *reader) parseRules(sheet string) (rules []rule) {
	for sheet = strings.TrimSpace(sheet); sheet != ""; sheet = strings.TrimSpace(sheet) {
		var head, body string
		head, body, sheet = cutRule(sheet)
		declarations := parseDeclarations(body)
		for selector := range strings.SplitSeq(head, ",") {
			if selector = strings.TrimSpace(selector); selector == "" || !compound.MatchString(selector) {
				r.warn("the style rule %s is ignored, and nothing is fetched for it", safetext.Quote(selector, 40))
				continue
			}
			parts := selectorPart.FindAllString(selector, -1)
			rules = append(rules, rule{parts, len(parts) + 100*strings.Count(selector, ".") + 10_000*strings.Count(selector, "#"), declarations})
		}
	}
	return rules
}

// cutRule splits off the first rule, which ends with its block or, like @import, with a semicolon.
func cutRule(sheet string) (head, body, rest string) {
	start := strings.IndexAny(sheet, "{;")
	if start < 0 {
		return sheet, "", ""
	}
	depth := 0
	for end := start; end < len(sheet); end++ {
		switch sheet[end] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return sheet[:start], sheet[min(start+1, end):end], sheet[end+1:]
		}
	}
	return sheet[:start], sheet[start+1:], ""
}
