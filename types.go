package underpaint

import (
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/screenshot"
)

// `make api` copies the comments in this file from the types that they describe.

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
