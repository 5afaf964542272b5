package svg

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// maxMatches bounds the work of holding every rule against every element.
const maxMatches = 50_000_000

var (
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
	rules, work := r.parseRules(string(r.sheets), false), 0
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
		if style := e.attributes["style"]; style != "" {
			e.declare(r.parseRules(style, true)[0].declarations)
		}
	}
	return nil
}

func (e *element) declare(declarations [][2]string) {
	for _, declaration := range declarations {
		e.attributes[declaration[0]] = declaration[1]
	}
}

// parseRules reads a style sheet, or a style attribute, which gives one rule with no selector.
func (r *reader) parseRules(text string, inline bool) (rules []rule) {
	parser := css.NewParser(parse.NewInputString(text), inline)
	var declarations [][2]string
	var selectors string
	for depth := 0; ; {
		kind, token, name := parser.Next()
		var value strings.Builder
		if kind == css.AtRuleGrammar || kind == css.BeginAtRuleGrammar || kind == css.BeginRulesetGrammar || kind == css.DeclarationGrammar {
			for _, part := range parser.Values() {
				value.Write(part.Data)
			}
		}
		switch kind {
		case css.AtRuleGrammar:
			r.ignoreRule(string(name) + value.String())
		case css.BeginAtRuleGrammar, css.BeginRulesetGrammar:
			if depth++; depth == 1 && kind == css.BeginRulesetGrammar {
				selectors = value.String()
			} else {
				r.ignoreRule(string(name) + value.String())
			}
		case css.EndAtRuleGrammar, css.EndRulesetGrammar:
			if depth--; depth == 0 {
				rules, selectors, declarations = append(rules, r.rulesFor(selectors, declarations)...), "", nil
			}
		case css.DeclarationGrammar:
			if depth <= 1 {
				declarations = append(declarations, [2]string{string(name), strings.TrimSuffix(value.String(), "!important")})
			}
		case css.ErrorGrammar:
			if token == css.ErrorToken {
				return append(rules, rule{declarations: declarations})
			}
		}
	}
}

// rulesFor returns a rule for each selector of a list.
func (r *reader) rulesFor(selectors string, declarations [][2]string) (rules []rule) {
	for selector := range strings.FieldsFuncSeq(selectors, func(c rune) bool { return c == ',' }) {
		if !compound.MatchString(selector) {
			r.ignoreRule(selector)
			continue
		}
		parts := selectorPart.FindAllString(selector, -1)
		rules = append(rules, rule{parts, len(parts) + 100*strings.Count(selector, ".") + 10_000*strings.Count(selector, "#"), declarations})
	}
	return rules
}

func (r *reader) ignoreRule(head string) {
	r.warn("the style rule %s is ignored, and nothing is fetched for it", safetext.Quote(head, 40))
}
