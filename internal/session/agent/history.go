package agent

import (
	"regexp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// pictureTokens is about what a screenshot of the default size costs.
const pictureTokens = 900

// A history is the conversation so far. It only grows, so that a provider can cache it, until it has to be shortened.
type history struct {
	task     string
	messages []Message
	// log has a line for each turn. It stands in for the turns that have been dropped.
	log []string
}

var pageTag = regexp.MustCompile(`(?i)<(\s*/?\s*page)`)

// asData marks a text as the page's, in a way that the page cannot end.
func asData(text string) string {
	return "<page>\n" + pageTag.ReplaceAllString(text, "&lt;$1") + "\n</page>"
}

func newHistory(task, page string) *history {
	return &history{task: task, messages: []Message{{Role: "user", Text: "Task: " + task + "\n\n" + asData(page)}}}
}

func (h *history) add(reply, results Message, summary string) {
	h.messages, h.log = append(h.messages, reply, results), append(h.log, summary)
}

func tokensOf(messages ...Message) (tokens int) {
	for _, m := range messages {
		tokens += safetext.Tokens(m.Text) + pictureTokens*len(m.JPEGs)
		for _, c := range m.Calls {
			tokens += safetext.Tokens(c.Name + c.Arguments)
		}
		for _, r := range m.Results {
			tokens += safetext.Tokens(r.Text)
		}
	}
	return tokens
}

// shorten drops the oldest turns until half of a budget holds the rest. The changes in those that are
// left refer to a page that is no longer in the history, so it ends with the whole page as it is now.
func (h *history) shorten(budget int, page string) {
	kept := h.messages[1:]
	for len(kept) > 0 && tokensOf(kept...) > budget/2 {
		kept = kept[2:]
	}
	dropped := h.log[:len(h.log)-len(kept)/2]
	for len(dropped) > 1 && safetext.Tokens(strings.Join(dropped, "\n")) > budget/8 {
		dropped = dropped[1:]
	}
	opening := "Task: " + h.task
	if len(dropped) > 0 {
		opening += "\n\nEarlier turns, in short:\n" + asData(strings.Join(dropped, "\n"))
	}
	h.messages = slices.Concat([]Message{{Role: "user", Text: opening}}, kept)
	for i := range h.messages {
		h.messages[i].Native = nil // thinking is signed for the conversation as it was
	}
	last := &h.messages[len(h.messages)-1]
	last.Text = strings.TrimSpace(last.Text + "\n\nThe whole page now:\n" + asData(page))
}
