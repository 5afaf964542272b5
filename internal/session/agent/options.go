package agent

import (
	"cmp"
	"time"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/tools"
)

// The defaults and limits of Options.
const (
	DefaultTurns   = 30
	DefaultTokens  = 500_000
	DefaultTime    = 10 * time.Minute
	DefaultHistory = 16_000
	DefaultWait    = 5 * time.Second
	LeastHistory   = 500
	MaxCouncil     = 9
)

// Options adjusts a run or a replay. A zero limit means its default.
type Options struct {
	// Model does the task. A replay needs none, and uses it to mend steps that no longer fit.
	Model Model
	// Council asks the model this many times at each turn, and takes the proposal whose targets resolve best.
	Council int

	// MaxTurns is 30, MaxTokens 500,000 for all prompts and replies together, and MaxTime 10 minutes.
	MaxTurns, MaxTokens int
	MaxTime             time.Duration
	// History is the budget of the messages in one prompt, at four characters a token: 16,000.
	History int
	// Wait is how long a replay gives the page to come to fit a step: 5 seconds.
	Wait time.Duration

	// AllowSites are hosts that the tab may go to besides the one it starts on. "*" allows all.
	AllowSites []string
	// Roots are the folders in which tools may read and write.
	Roots []string
	// AllowFileURLs lets tools open files under the Roots, and other addresses that are not http or https.
	AllowFileURLs bool

	// Inputs are values that the model and the saved file know only as {name}.
	Inputs map[string]string
	// Save is a file for the steps that worked. It is written only if the task was done.
	Save string
	// OnStep hears of each step before it is taken, and then of its result. Typed text is left out of the first.
	OnStep func(Event)
}

// Event is a step that is about to be taken, or the result of the last one.
type Event struct {
	// Number is the turn of a run, or the step of a replay.
	Number int
	// One of Step and Result is set.
	Step, Result string
}

// Result says how a run or a replay ended.
type Result struct {
	Done bool `json:"done"`
	// Answer is the model's. A replay has none.
	Answer string `json:"answer"`
	// Reason says why the task is not done.
	Reason string `json:"reason,omitempty"`
	// Turns counts the replies that were acted on, and ModelCalls all that were asked for.
	Turns      int `json:"turns"`
	ModelCalls int `json:"model_calls"`
	// Tokens is InputTokens and OutputTokens together.
	Tokens       int `json:"tokens"`
	InputTokens  int `json:"input_tokens"`
	CachedTokens int `json:"cached_tokens"`
	OutputTokens int `json:"output_tokens"`
	// ObservationTokens counts what the model was told of the page, each text once, at four characters a token.
	ObservationTokens int `json:"observation_tokens"`

	// Replayed counts the saved steps that were repeated, and Mended those that the model stood in for.
	Replayed int `json:"replayed,omitempty"`
	Mended   int `json:"mended,omitempty"`
	// StoppedAt is the saved step, from 1, at which a replay stopped.
	StoppedAt int `json:"stopped_at,omitempty"`
	// RecordedAnswer is what the model said when the steps were saved. A replay does not check it.
	RecordedAnswer string `json:"recorded_answer,omitempty"`
}

// Validate checks all that can be checked without a page.
func (o Options) Validate() error {
	switch {
	case min(o.Council, o.MaxTurns, o.MaxTokens, o.History) < 0 || min(o.MaxTime, o.Wait) < 0:
		return fault.Input("a limit must not be negative")
	case o.Council > MaxCouncil:
		return fault.Input("%s is %d; the most is %d", fault.Option("council"), o.Council, MaxCouncil)
	case o.History != 0 && o.History < LeastHistory:
		return fault.Input("%s is %d; the least is %d", fault.Option("history"), o.History, LeastHistory)
	}
	_, foldersErr := o.folders()
	_, sitesErr := tools.NewSites("", o.AllowSites)
	if err := cmp.Or(foldersErr, sitesErr); err != nil || o.Save == "" {
		return err
	}
	return atomicfile.Check(o.Save)
}

func (o Options) folders() (tools.Folders, error) { return tools.NewFolders(o.Roots) }

func (o Options) withDefaults() Options {
	o.Council, o.MaxTurns, o.MaxTokens = max(o.Council, 1), cmp.Or(o.MaxTurns, DefaultTurns), cmp.Or(o.MaxTokens, DefaultTokens)
	o.MaxTime, o.History, o.Wait = cmp.Or(o.MaxTime, DefaultTime), cmp.Or(o.History, DefaultHistory), cmp.Or(o.Wait, DefaultWait)
	if o.OnStep == nil {
		o.OnStep = func(Event) {}
	}
	return o
}
