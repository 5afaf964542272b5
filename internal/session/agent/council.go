package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/recording"
)

// councilTemperature makes the further members of a council differ from the first.
const councilTemperature = 0.7

// A proposal is one reply, read.
type proposal struct {
	Reply
	calls []call
	// malformed says why there are no calls.
	malformed error
	// score is the share of its actions whose targets resolve, and votes counts the proposals that are the same.
	score float64
	votes int
}

// ask puts the conversation to each member of the council, and returns the best proposal.
func (r *runner) ask(ctx context.Context, messages []Message) (proposal, error) {
	replies, failures := make([]Reply, r.Council), make([]error, r.Council)
	var asking sync.WaitGroup
	for i := range replies {
		prompt := Prompt{System: systemPrompt, Tools: offered, Messages: slices.Clone(messages), Temperature: councilTemperature * float64(min(i, 1))}
		asking.Go(func() { replies[i], failures[i] = r.Model.Reply(ctx, prompt) })
	}
	asking.Wait()
	var proposals []proposal
	for i, reply := range replies {
		if r.result.ModelCalls++; failures[i] == nil {
			r.count(reply, messages)
			calls, malformed := callsOf(reply)
			proposals = append(proposals, proposal{Reply: reply, calls: calls, malformed: malformed})
		}
	}
	if len(proposals) == 0 {
		return proposal{}, failures[0]
	}
	if len(proposals) > 1 {
		r.rank(ctx, proposals)
	}
	if best := proposals[0]; best.Refused {
		return best, errors.New(strings.TrimSuffix("the model refused: "+safetext.Cut(safetext.Line(best.Text), 300), ": "))
	}
	return proposals[0], nil
}

func (r *runner) count(reply Reply, prompt []Message) {
	if reply.InputTokens+reply.OutputTokens == 0 {
		reply.InputTokens, reply.OutputTokens = prefixTokens+tokensOf(prompt...), tokensOf(Message{Text: reply.Text, Calls: reply.Calls})
	}
	r.result.InputTokens += reply.InputTokens
	r.result.CachedTokens += reply.CachedTokens
	r.result.OutputTokens += reply.OutputTokens
	r.result.Tokens = r.result.InputTokens + r.result.OutputTokens
}

// rank sorts proposals, the best first: by how well their targets resolve, then by how many agree.
func (r *runner) rank(ctx context.Context, proposals []proposal) {
	resolves, _ := recording.Resolver(ctx, r.host.session) // on a page that cannot be read, nothing resolves
	keys, votes := make([]string, len(proposals)), map[string]int{}
	for i, p := range proposals {
		for _, c := range p.calls {
			keys[i] += c.key()
		}
		votes[keys[i]]++
	}
	for i := range proposals {
		proposals[i].score, proposals[i].votes = r.score(proposals[i], resolves), votes[keys[i]]
	}
	slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Or(cmp.Compare(b.score, a.score), b.votes-a.votes) })
}

func (r *runner) score(p proposal, resolves func(executor.Action) bool) float64 {
	if p.Refused || p.malformed != nil {
		return -1
	}
	good, all := 0, 0
	tally := func(holds bool) {
		if all++; holds {
			good++
		}
	}
	for _, c := range p.calls {
		switch name, _ := c.arguments["name"].(string); {
		case r.failures[c.key()] > 0:
			tally(false)
		case c.name == "click":
			tally(name != "" && slices.ContainsFunc([]executor.Action{{Act: "click", Ref: name}, {Act: "click", Text: &name}, {Act: "click", Object: name}}, resolves))
		case c.name == "act":
			actions, err := c.actions()
			if err != nil || len(actions) == 0 {
				return -1
			}
			for _, action := range actions {
				tally(resolves(action))
			}
		default:
			_, gaveUp := c.ending()
			tally(!gaveUp)
		}
	}
	return float64(good) / float64(all)
}
