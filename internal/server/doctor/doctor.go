// Package doctor checks that a browser can do what Underpaint needs of it.
package doctor

import (
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

//go:embed checkup.html
var checkup []byte

// Check is the result of one check.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

func check(name, detail string, err error) Check {
	if err != nil {
		return Check{name, false, err.Error()}
	}
	return Check{name, true, detail}
}

// Run checks the browser, WebGL and input, in a tab of its own that it closes.
func Run(ctx context.Context, options underpaint.Options) ([]Check, error) {
	var checks []Check
	url := "data:text/html;base64," + base64.StdEncoding.EncodeToString(checkup)
	err := underpaint.Each(ctx, []underpaint.Options{options}, []string{url}, 1, func(_ int, session *underpaint.Session, err error) {
		if err != nil {
			checks = []Check{check("browser", "", err)}
			return
		}
		checks = []Check{checkBrowser(ctx, session, options), checkWebGL(ctx, session), checkInput(ctx, session)}
	})
	return checks, err
}

func checkBrowser(ctx context.Context, session *underpaint.Session, options underpaint.Options) Check {
	var version struct {
		Product string `json:"product"`
	}
	err := session.Page().Command(ctx, "Browser.getVersion", nil, &version)
	where := "attached"
	if options.Grid != "" {
		where = "on a grid"
	} else if options.CDP == "" {
		where, _ = browser.Find(options.Browser)
	}
	return check("browser", version.Product+", "+where, err)
}

func checkWebGL(ctx context.Context, session *underpaint.Session) Check {
	renderer, err := output(ctx, session, "#webgl")
	if err == nil && renderer == "" {
		err = errors.New("the browser gives no working WebGL context; start it with --enable-unsafe-swiftshader")
	}
	return check("webgl", renderer, err)
}

func checkInput(ctx context.Context, session *underpaint.Session) Check {
	const count, points = 10, 8
	strokes := make([]executor.Action, count)
	for i := range strokes {
		strokes[i] = executor.Action{Act: "stroke", Selector: "#pad", Color: "#000", Width: 3}
		for j := range points {
			strokes[i].Path = append(strokes[i].Path, page.Point{X: float64(20 + 35*j), Y: float64(10 + 18*i + j%2*10)})
		}
	}
	if _, err := session.Act(ctx, strokes...); err != nil {
		return check("input", "", err)
	}
	moves, err := output(ctx, session, "#input")
	if want := fmt.Sprint(count * (points - 1)); err == nil && moves != want {
		err = fmt.Errorf("the page got %s of %s moves", moves, want)
	}
	return check("input", fmt.Sprintf("%d strokes verified, and all %s moves arrived as trusted events", count, moves), err)
}

// output returns the text that the page has put in an element.
func output(ctx context.Context, session *underpaint.Session, selector string) (string, error) {
	element, err := session.Page().Find(ctx, "", selector)
	if err != nil {
		return "", err
	}
	var text string
	err = element.Frame.Call(ctx, page.Isolated, "queries.text", &text, element.ID)
	return strings.TrimSpace(text), err
}
