package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/session/tools"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/pixels"
)

const counter = `<button onclick="out.textContent = 'count ' + ++window.count">Add</button><p id=out></p><input id=field><script>count = 0</script>`

func TestSchemasAreSmallAndTrue(t *testing.T) {
	a := connect(t, Config{})
	list, err := a.session.ListTools(t.Context(), nil)
	testbed.Must(t, err)
	encoded, _ := json.Marshal(list.Tools)
	if cost := safetext.Tokens(string(encoded)); len(list.Tools) > 10 || cost >= 2500 {
		t.Errorf("%d tools cost %d tokens", len(list.Tools), cost)
	}
	properties := func(schema any) map[string]any { return schema.(map[string]any)["properties"].(map[string]any) }
	for _, tool := range list.Tools {
		for name := range properties(tool.InputSchema) {
			if text, _ := a.call(tool.Name, `{"`+name+`":null}`); strings.Contains(text, "unknown") {
				t.Errorf("%s does not take what its schema offers: %s", tool.Name, text)
			}
		}
		a.fails(tool.Name, `{"bogus":1}`, `unknown.*bogus.*correct the arguments`)
		if tool.Name != "act" {
			continue
		}
		action := properties(properties(tool.InputSchema)["actions"].(map[string]any)["items"])
		var offered []string
		for _, act := range action["act"].(map[string]any)["enum"].([]any) {
			offered = append(offered, act.(string))
		}
		_, known, _ := strings.Cut(executor.Validate([]executor.Action{{Act: "?"}}).Error(), "the actions are ")
		if slices.Sort(offered); strings.Join(offered, ", ") != known {
			t.Errorf("the schema has %v, and the executor %s", offered, known)
		}
	}
}

func TestMalformedArguments(t *testing.T) {
	a := connect(t, Config{})
	a.fails("observe", `{}`, "no page is open.*call open")
	a.fails("open", `{}`, `"url" is missing`)
	a.fails("open", `{"url":7}`, "url")
	a.fails("open", `{"url":"http://localhost","viewport":[0,5]}`, "viewport")
	a.fails("act", `{"actions":"click"}`, "actions")
	a.fails("act", `{"actions":[]}`, "at least one")
	a.fails("act", `{"actions":[{"act":"jump"}]}`, "the actions are")
	a.fails("act", `{"actions":[{"act":"stroke","ref":"e1","path":[[1]]}]}`, "correct the arguments")
	a.fails("click", `{"name":"x","observe":"often"}`, "end, each or none")
	a.fails("paint", `{"text":"a","svg":"b"}`, "exactly one")
	a.fails("paint", `{"text":"a","region":[1,2,3]}`, "region")
	a.ok("close", `{}`, "no browser is open")
}

func TestArgumentsThatDoNotApplyMayBeEmpty(t *testing.T) {
	testbed.NeedBrowser(t)
	a := connect(t, Config{})
	a.ok("open", `{"url":"`+testbed.HTML(t, counter)+`","viewport":[],"tokens":500.0}`, "Add")
	const padding = `"ref":"","object":"","at":[],"path":[],"by":[],"to":[],"to_ref":"","button":"","count":0,"modifiers":[],"key":"","value":"","values":[],` +
		`"url":"","state":"","seconds":0,"accept":false,"tab":0,"force":false,"changed":false,"max_width":0`
	a.ok("act", `{"observe":"","images":0,"actions":[{"act":"click","selector":"button","text":"",`+padding+`},{"act":"click","selector":"button","count":2.0},
		{"act":"fill","selector":"#field","text":"Ada",`+padding+`},{"act":"expect","selector":"#out","text":"count 3",`+padding+`}]}`, "4 of 4 done")
	a.ok("act", `{"actions":[{"act":"fill","selector":"#field","text":"",`+padding+`}]}`, "1 of 1 done")
	if value := a.eval("field.value"); value != "" {
		t.Errorf("the field holds %q", value)
	}
}

func TestErrorsNameArgumentsAndNotFlags(t *testing.T) {
	testbed.NeedBrowser(t)
	a := connect(t, Config{})
	a.fails("paint", `{"text":"a","resume":true,"clear":true}`, `"resume" continues a painting and "clear" would`)
	a.fails("paint", `{"text":"a","resume":true,"dry_run":true}`, `"dry_run" paints nothing, so "resume"`)
	a.ok("open", at(testbed.HTML(t, "<p>no canvas")), "no canvas")
	a.fails("paint", `{"text":"a"}`, `name one with "ref" or "selector"`)
}

func TestASceneThatCannotBeReadFails(t *testing.T) {
	testbed.NeedBrowser(t)
	a := connect(t, Config{})
	a.ok("open", at(testbed.HTML(t, `<canvas id=c></canvas><script>c.getContext("webgl").getExtension("WEBGL_lose_context").loseContext()</script>`)), "canvas")
	a.fails("read_scene", `{}`, "context.* lost")
}

func TestAPlanCanBeScribbled(t *testing.T) {
	testbed.NeedBrowser(t)
	folder := t.TempDir()
	line := artist.Stroke{Width: 3, Points: []artist.Point{{X: 10, Y: 20}, {X: 90, Y: 30}}}
	plan := &artist.Plan{Width: 100, Height: 50, Background: artist.Color{R: 255, G: 255, B: 255}, Strokes: []artist.Stroke{line}}
	testbed.Must(t, plan.Save(filepath.Join(folder, "plan.json")))
	a := connect(t, Config{Roots: []string{folder}})
	a.fails("paint", `{"image":"plan.json","colors":3}`, `"colors" does not apply`)
	a.fails("paint", `{"image":"plan.json","style":"flow"}`, `only style that applies to it is scribble`)
	a.ok("paint", `{"image":"plan.json","style":"scribble"}`, `(?s)built-in board.*1 verified`)
}

func TestAPanicFailsOnlyItsCall(t *testing.T) {
	testbed.NeedBrowser(t)
	a := connect(t, Config{})
	a.server.mcp.AddTool(&mcp.Tool{Name: "break", InputSchema: map[string]any{"type": "object"}},
		a.server.handler(func(ctx context.Context, host tools.Host, _ string, _ json.RawMessage) tools.Result {
			return tools.Failure(host.Use(ctx, false, func(context.Context, tools.Session) error { panic("broken") }))
		}))
	a.ok("open", at(testbed.HTML(t, counter)), "Add")
	a.fails("break", `{}`, "internal error: broken")
	a.ok("click", `{"name":"Add"}`, "count 1")
}

func TestTheLoop(t *testing.T) {
	testbed.NeedBrowser(t)
	a := connect(t, Config{})
	button := a.ok("open", at(testbed.HTML(t, counter)), `(e\d+) button "Add"`)
	a.ok("observe", `{}`, "^no change")
	a.ok("act", `{"actions":[{"act":"click","ref":"`+button+`"}]}`, "count 1")
	_, result := a.call("screenshot", `{"max_width":320}`)
	if size, err := jpeg.DecodeConfig(bytes.NewReader(result.Content[1].(*mcp.ImageContent).Data)); err != nil || size.Width != 320 {
		t.Errorf("the picture is %d wide: %v", size.Width, err)
	}
	a.fails("read_chart", `{}`, "no chart")
	a.fails("read_scene", `{}`, "no WebGL canvas")

	var typists sync.WaitGroup
	for _, word := range []string{"aaaaaa", "bbbbbb", "cccccc"} {
		typists.Go(func() {
			a.call("act", `{"observe":"none","actions":[{"act":"type","selector":"#field","text":"`+word+`"}]}`)
		})
	}
	typists.Wait()
	typed := a.eval("field.value").(string)
	if len(typed) != 18 || !strings.Contains(typed, "aaaaaa") || !strings.Contains(typed, "bbbbbb") || !strings.Contains(typed, "cccccc") {
		t.Errorf("concurrent calls typed %q", typed)
	}

	a.ok("open", at(testbed.Server(t).URL+"/agent/chart.html"), "canvas")
	a.fails("click", `{"name":"`+button+`"}`, "not sent.*next: .*refs")
	a.fails("observe", `{"ref":"`+button+`"}`, "next: .*refs")
	a.ok("read_chart", `{}`, `(?s)^e\d+ bar chart.*"Aug" \d+`)
}

func TestPaintReportsProgressStopsAndResumes(t *testing.T) {
	testbed.NeedBrowser(t)
	folder := t.TempDir()
	testbed.Must(t, pixels.SavePNG(filepath.Join(folder, "in.png"), picture.Lighthouse().SubImage(image.Rect(300, 100, 460, 220))))
	a := connect(t, Config{Roots: []string{folder}})
	const job = `"image":"in.png","strokes":500,"colors":4`
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		last := -1.0
		for report := range a.progress {
			if report.Progress <= last {
				t.Errorf("progress went from %v to %v", last, report.Progress)
			}
			if last = report.Progress; last >= 1 {
				cancel()
				return
			}
		}
	}()
	request := &mcp.CallToolParams{Name: "paint", Arguments: json.RawMessage("{" + job + "}")}
	request.SetProgressToken("painting")
	if _, err := a.session.CallTool(ctx, request); !errors.Is(err, context.Canceled) {
		t.Fatalf("the painting was not cancelled: %v", err)
	}
	a.ok("paint", `{`+job+`,"resume":true,"output":"out.png"}`, `(?s)verified.* 0 failed.*saved`)
	if _, err := os.Stat(filepath.Join(folder, "out.png")); err != nil {
		t.Error(err)
	}
}
