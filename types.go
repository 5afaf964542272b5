package underpaint

import (
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/agent"
	"github.com/underpaint/underpaint/internal/session/chartread"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/screenshot"
)

// `make api` copies the comments in this file from the types that they describe.

// ChartOptions says how to read charts. The zero value sends no input.
//
//	struct {
//		// WaitFor is a CSS selector. Reading begins once an element that matches it is shown.
//		WaitFor string
//		// Verify hovers over the marks, and confirms or corrects the reading by their tooltips.
//		Verify bool
//	}
type ChartOptions = chartread.Options

// ObserveOptions adjusts one observation.
//
//	struct {
//		// Whole asks for everything, and not only for what changed.
//		Whole bool
//		// Tokens is the budget, at four characters a token: 0 for the default of 1,000, and negative for no limit.
//		Tokens int
//		// Ref limits the observation to one element and what it holds. That part comes whole.
//		Ref string
//	}
type ObserveOptions = observe.Options

// Observation is what a page shows, or what has changed since the last one.
//
//	struct {
//		// Text is the observation as an agent reads it. Page text is in double quotes.
//		Text  string `json:"text"`
//		URL   string `json:"url"`
//		Title string `json:"title"`
//		// Scroll is the page's position in words.
//		Scroll string `json:"scroll"`
//		// Whole is false for a list of changes.
//		Whole bool `json:"whole"`
//		// Cut is set when the budget left items out.
//		Cut bool `json:"cut"`
//		// Items are those that Text shows.
//		Items []Item `json:"items"`
//		// Dialog is the open dialog. Nothing else can be read until it is answered.
//		Dialog *page.Dialog `json:"dialog,omitempty"`
//		// Tabs says which pop-ups have opened or closed since the last observation.
//		Tabs []string `json:"tabs,omitempty"`
//	}
type Observation = observe.Observation

// Item is one control, text, container or canvas of an observation.
//
//	struct {
//		// Change is added, changed, moved or removed, and empty in a whole observation.
//		Change string `json:"change,omitempty"`
//		// Ref is empty for text and pictures.
//		Ref   string `json:"ref,omitempty"`
//		Role  string `json:"role"`
//		Name  string `json:"name,omitempty"`
//		Value string `json:"value,omitempty"`
//		// States are words such as checked, disabled and invalid(too short).
//		States []string `json:"states,omitempty"`
//		// Rules are a field's constraints, such as required and maxlength=8.
//		Rules   []string `json:"rules,omitempty"`
//		Options []string `json:"options,omitempty"`
//		// BlockedBy lists the fields for which the browser would not submit a form.
//		BlockedBy []string `json:"blocked_by,omitempty"`
//		// Content is what a canvas shows, or what changed on it.
//		Content string `json:"content,omitempty"`
//		// Depth counts the forms, dialogs, frames and scroll containers around the item.
//		Depth int `json:"depth,omitempty"`
//		// Distance is how far the item is out of view, in pixels.
//		Distance int `json:"distance,omitempty"`
//	}
type Item = observe.Item

// BatchOptions adjusts one batch.
//
//	struct {
//		// Observe says when to report what changed: at the "end", which is the default, after "each" step, or "none".
//		Observe string
//		// Tokens is the budget of each observation: 0 for the default, and negative for no limit.
//		Tokens int
//		// Images is how many pictures the screenshot steps may return: 0 means 3, and a negative number none.
//		Images int
//		// AllowURL, when set, can refuse the address of a goto or of a pop-up to follow.
//		AllowURL func(url string) error
//	}
//
// Its methods:
//
//	Validate() error
type BatchOptions = act.Options

// Outcome is what a batch did, and what the page shows because of it.
//
//	struct {
//		executor.Report
//		// Text is all of it as an agent reads it: what was sent, what failed and what changed.
//		Text string `json:"text"`
//		// Observations has one entry, one for each step that ran, or none, as the options asked.
//		Observations []observe.Observation `json:"observations,omitempty"`
//		// Images are the pictures of the screenshot steps, without those that were identical to the last.
//		Images []screenshot.Picture `json:"images,omitempty"`
//		// Downloads are the files that the page had the browser download, or tried to.
//		Downloads []browser.Download `json:"downloads,omitempty"`
//	}
type Outcome = act.Outcome

// ScreenshotOptions says what to take a picture of. The zero value is the viewport.
//
//	struct {
//		// Ref or Selector limits the picture to one element's content box, which is scrolled into view.
//		Ref, Selector string
//		// Changed limits it to the region that differs from the last screenshot of the same subject.
//		Changed bool
//		// MaxWidth is the widest that the picture may be; 0 means 1,024. A picture is never enlarged.
//		MaxWidth int
//		// Again returns a picture even when it is identical to the last.
//		Again bool
//	}
//
// Its methods:
//
//	Validate() error
type ScreenshotOptions = screenshot.Options

// Screenshot is a JPEG of the page. Its pixel (x, y) is the point (X + x*Scale, Y + y*Scale) of an action
// on Ref or, without a Ref, of an action with no target.
//
//	struct {
//		// JPEG is nil when the picture would be identical to the last.
//		JPEG []byte `json:"jpeg,omitempty"`
//		// File is where the command line saved the JPEG.
//		File string `json:"file,omitempty"`
//		// Text says what the picture shows and how to aim by it.
//		Text   string  `json:"text"`
//		Ref    string  `json:"ref,omitempty"`
//		Width  int     `json:"width"`
//		Height int     `json:"height"`
//		X      float64 `json:"x"`
//		Y      float64 `json:"y"`
//		Scale  float64 `json:"scale"`
//	}
type Screenshot = screenshot.Picture

// Download is a file that a page had the browser download.
//
//	struct {
//		// Name is the one that the page or its server suggested.
//		Name string `json:"name"`
//		// State is "saved", "refused", "failed" or "downloading".
//		State string `json:"state"`
//		// Path is where it was saved. An attached browser saves where its user has chosen, and does not say where.
//		Path string `json:"path,omitempty"`
//	}
type Download = browser.Download

// Model is a language model. With a council, Reply is called from several goroutines at once.
//
//	interface {
//		Reply(context.Context, Prompt) (Reply, error)
//	}
type Model = agent.Model

// Prompt is one question to a model. System and Tools are the same in every run, and Messages only grows until it is past its budget.
//
//	struct {
//		System   string
//		Tools    []Tool
//		Messages []Message
//		// Temperature is 0, except for the further members of a council.
//		Temperature float64
//	}
type Prompt = agent.Prompt

// Tool describes what a model may call.
//
//	struct {
//		Name        string          `json:"name"`
//		Description string          `json:"description"`
//		Schema      json.RawMessage `json:"inputSchema"`
//	}
type Tool = agent.Tool

// Message is one side's turn. They alternate, and the user's is first and last.
//
//	struct {
//		// Role is "user" or "assistant".
//		Role string
//		// Results answer the Calls of the message before, and come before Text.
//		Results []ToolResult
//		Text    string
//		// JPEGs are the screenshots that the model asked for.
//		JPEGs [][]byte
//		Calls []ToolCall
//		// Native is that of the Reply from which the message came.
//		Native any
//	}
type Message = agent.Message

// ToolCall is a model's use of a tool. Arguments are as the model wrote them, and may be malformed.
//
//	struct {
//		ID, Name, Arguments string
//	}
type ToolCall = agent.ToolCall

// ToolResult is what the call with an ID returned.
//
//	struct {
//		ID, Text string
//		Failed   bool
//	}
type ToolResult = agent.ToolResult

// Reply is a model's answer. Without Calls, they are looked for in Text.
//
//	struct {
//		Text  string
//		Calls []ToolCall
//		// Cut says that the reply ended at a limit on its length, and Refused that the model declined.
//		Cut, Refused bool
//		// InputTokens includes CachedTokens. Where both it and OutputTokens are 0, they are estimated.
//		InputTokens, CachedTokens, OutputTokens int
//		// Native is anything that the provider wants back in later prompts, such as signed thinking.
//		Native any
//	}
type Reply = agent.Reply

// RunOptions adjusts a run or a replay. A zero limit means its default.
//
//	struct {
//		// Model does the task. A replay needs none, and uses it to mend steps that no longer fit.
//		Model Model
//		// Council asks the model this many times at each turn, and takes the proposal whose targets resolve best.
//		Council int
//
//		// MaxTurns is 30, MaxTokens 500,000 for all prompts and replies together, and MaxTime 10 minutes.
//		MaxTurns, MaxTokens int
//		MaxTime             time.Duration
//		// History is the budget of the messages in one prompt, at four characters a token: 16,000.
//		History int
//		// Wait is how long a replay gives the page to come to fit a step: 5 seconds.
//		Wait time.Duration
//
//		// AllowSites are hosts that the tab may go to besides the one it starts on. "*" allows all.
//		AllowSites []string
//		// Roots are the folders in which tools may read and write.
//		Roots []string
//		// AllowFileURLs lets tools open files under the Roots, and other addresses that are not http or https.
//		AllowFileURLs bool
//
//		// Inputs are values that the model and the saved file know only as {name}.
//		Inputs map[string]string
//		// Save is a file for the steps that worked. It is written only if the task was done.
//		Save string
//		// OnStep hears of each step before it is taken, and then of its result. Typed text is left out of the first.
//		OnStep func(Event)
//	}
//
// Its methods:
//
//	Validate() error
type RunOptions = agent.Options

// RunEvent is a step that is about to be taken, or the result of the last one.
//
//	struct {
//		// Number is the turn of a run, or the step of a replay.
//		Number int
//		// One of Step and Result is set.
//		Step, Result string
//	}
type RunEvent = agent.Event

// RunResult says how a run or a replay ended.
//
//	struct {
//		Done bool `json:"done"`
//		// Answer is the model's. A replay has none.
//		Answer string `json:"answer"`
//		// Reason says why the task is not done.
//		Reason string `json:"reason,omitempty"`
//		// Turns counts the replies that were acted on, and ModelCalls all that were asked for.
//		Turns      int `json:"turns"`
//		ModelCalls int `json:"model_calls"`
//		// Tokens is InputTokens and OutputTokens together.
//		Tokens       int `json:"tokens"`
//		InputTokens  int `json:"input_tokens"`
//		CachedTokens int `json:"cached_tokens"`
//		OutputTokens int `json:"output_tokens"`
//		// ObservationTokens counts what the model was told of the page, each text once, at four characters a token.
//		ObservationTokens int `json:"observation_tokens"`
//
//		// Replayed counts the saved steps that were repeated, and Mended those that the model stood in for.
//		Replayed int `json:"replayed,omitempty"`
//		Mended   int `json:"mended,omitempty"`
//		// StoppedAt is the saved step, from 1, at which a replay stopped.
//		StoppedAt int `json:"stopped_at,omitempty"`
//		// RecordedAnswer is what the model said when the steps were saved. A replay does not check it.
//		RecordedAnswer string `json:"recorded_answer,omitempty"`
//	}
type RunResult = agent.Result
