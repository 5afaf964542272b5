package svg

import (
	"regexp"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

type declaration struct {
	property, value string
	important       bool
}

// A block is a list of selectors with its declarations. That of a style attribute has no selectors.
type block struct {
	selectors    string
	layered      bool
	declarations []declaration
}

var (
	important = regexp.MustCompile(`(?i)\s*!\s*important\s*$`)
	// holding and failing match the conditions whose answer is known for a picture on a light screen.
	holding = regexp.MustCompile(`(?i)^@layer|^@supports\s*\(|^@media\s*(all|(only )?screen|\(prefers-color-scheme:light\))$`)
	failing = regexp.MustCompile(`(?i)^@font-face|^@supports\s*not|^@media\s*(print|(screen and )?\(prefers-color-scheme:dark\))$`)
)

// parseCSS returns the blocks that apply of a style sheet, or the one of a style attribute.
func (r *reader) parseCSS(text string, inline bool) []*block {
	type scope struct {
		block            *block
		skipped, layered bool
	}
	parser, outermost := css.NewParser(parse.NewInputString(text), inline), &block{}
	blocks, open := []*block{outermost}, []scope{{block: outermost}}
	for {
		kind, token, name := parser.Next()
		at := open[len(open)-1]
		switch kind {
		case css.AtRuleGrammar, css.BeginAtRuleGrammar:
			head := string(name) + valueOf(parser)
			holds := holding.MatchString(head) && at.block == outermost && !r.release1
			if !holds && !at.skipped && !failing.MatchString(head) {
				r.ignoreRule(head)
			}
			if kind == css.BeginAtRuleGrammar {
				open = append(open, scope{outermost, at.skipped || !holds, at.layered || string(name) == "@layer"})
			}
		case css.BeginRulesetGrammar:
			next := scope{block: &block{selectors: valueOf(parser), layered: at.layered}, skipped: at.skipped || at.block != outermost}
			if open = append(open, next); !next.skipped {
				blocks = append(blocks, next.block)
			} else if !at.skipped {
				r.ignoreRule(next.block.selectors)
			}
		case css.EndAtRuleGrammar, css.EndRulesetGrammar:
			open = open[:max(len(open)-1, 1)]
		case css.DeclarationGrammar, css.CustomPropertyGrammar:
			whole := valueOf(parser)
			if value := important.ReplaceAllString(whole, ""); !at.skipped {
				at.block.declarations = append(at.block.declarations, declaration{string(name), strings.TrimSpace(value), value != whole && !r.release1})
			}
		case css.ErrorGrammar:
			if token == css.ErrorToken {
				return blocks
			}
		default:
		}
	}
}

func valueOf(parser *css.Parser) string {
	var value strings.Builder
	for _, part := range parser.Values() {
		value.Write(part.Data)
	}
	return value.String()
}

func (r *reader) ignoreRule(head string) {
	r.warn("the style rule %s is ignored, and nothing is fetched for it", safetext.Quote(head, 40))
}
