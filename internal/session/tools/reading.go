package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/chartread"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/internal/session/screenshot"
	"github.com/underpaint/underpaint/tap/chart"
)

// chartTokens is the default budget of read_chart.
const chartTokens = 2000

func observePage(ctx context.Context, c *call, arguments struct {
	Whole  bool   `json:"whole"`
	Ref    string `json:"ref"`
	Tokens int    `json:"tokens"`
}) (reply, error) {
	return c.onPage(ctx, func(ctx context.Context, session Session) (reply, error) {
		seen, err := session.Observe(ctx, observe.Options{Whole: arguments.Whole, Ref: arguments.Ref, Tokens: arguments.Tokens})
		return reply{text: seen.Text}, refAdvice(arguments.Ref, err)
	})
}

// refAdvice points to the current refs after an error that a ref may have caused.
func refAdvice(ref string, err error) error {
	if ref != "" && errors.Is(err, fault.ErrInput) {
		return advised{err, "observe with whole for the refs as they are now, and call again"}
	}
	return err
}

func readChart(ctx context.Context, c *call, arguments struct {
	Ref     string `json:"ref"`
	WaitFor string `json:"wait_for"`
	Verify  bool   `json:"verify"`
	Tokens  int    `json:"tokens"`
}) (reply, error) {
	return c.onPage(ctx, func(ctx context.Context, session Session) (reply, error) {
		reading, err := session.ReadCharts(ctx, chartread.Options{WaitFor: arguments.WaitFor, Verify: arguments.Verify})
		if err != nil {
			return reply{}, err
		}
		charts := slices.DeleteFunc(reading.Charts, func(c chart.Chart) bool {
			return arguments.Ref != "" && c.Ref != arguments.Ref && !slices.Contains(c.Refs, arguments.Ref)
		})
		if len(charts) == 0 {
			return reply{}, advised{fmt.Errorf("%s is not a canvas with a chart", safetext.Quote(arguments.Ref, 40)), "call again without ref for every chart"}
		}
		share := 0
		if budget := cmp.Or(arguments.Tokens, chartTokens); budget > 0 {
			share = max(budget/len(charts), 1)
		}
		var parts []string
		for _, found := range charts {
			parts = append(parts, strings.TrimSpace(found.Describe(share)))
		}
		if rest := reading.Remainder(); len(rest) > 0 && arguments.Ref == "" {
			parts = append(parts, fmt.Sprintf("incomplete: %s", rest[0]))
			if len(rest) > 1 {
				parts = append(parts, fmt.Sprintf("incomplete: and %d more", len(rest)-1))
			}
		}
		return reply{text: strings.Join(parts, "\n")}, nil
	})
}

func readScene(ctx context.Context, c *call, arguments struct {
	Name   string `json:"name"`
	Tokens int    `json:"tokens"`
}) (reply, error) {
	return c.onPage(ctx, func(ctx context.Context, session Session) (reply, error) {
		scenes, err := session.Scenes(ctx)
		if err != nil {
			return reply{}, err
		}
		scenes, err = request.Scenes(scenes, arguments.Name, max(cmp.Or(arguments.Tokens, request.SceneTokens), 0))
		if errors.Is(err, request.ErrNoMatch) {
			err = advised{err, "call again without name for every object"}
		} else if err != nil {
			err = advised{err, "observe shows what the page has, and screenshot its pixels"}
		}
		return reply{text: gl.Text(scenes, 0)}, err
	})
}

func takeScreenshot(ctx context.Context, c *call, arguments struct {
	Ref      string `json:"ref"`
	Selector string `json:"selector"`
	Changed  bool   `json:"changed"`
	MaxWidth int    `json:"max_width"`
	Again    bool   `json:"again"`
	Output   string `json:"output"`
}) (reply, error) {
	options := screenshot.Options{
		Ref: arguments.Ref, Selector: arguments.Selector, Changed: arguments.Changed,
		MaxWidth: arguments.MaxWidth, Again: arguments.Again || arguments.Output != "",
	}
	output, err := c.outputPath(ctx, arguments.Output, ".jpg", ".jpeg")
	if err = errors.Join(err, options.Validate()); err != nil {
		return reply{}, err
	}
	return c.onPage(ctx, func(ctx context.Context, session Session) (reply, error) {
		shot, err := session.Screenshot(ctx, options)
		switch {
		case err != nil || shot.JPEG == nil:
			return reply{text: shot.Text}, refAdvice(arguments.Ref, err)
		case output == "":
			return reply{text: shot.Text, jpegs: [][]byte{shot.JPEG}}, nil
		}
		if err := atomicfile.WriteBytes(output, shot.JPEG); err != nil {
			return reply{}, err
		}
		return reply{text: shot.Text + "\nsaved " + safetext.Quote(output, 400)}, nil
	})
}

// outputPath returns where to write a file that an agent has named, or "" if it named none.
func (c *call) outputPath(ctx context.Context, name string, extensions ...string) (string, error) {
	if name == "" {
		return "", nil
	}
	allowed, err := c.Folders(ctx)
	if err != nil {
		return "", err
	}
	return allowed.output(name, extensions...)
}
