package executor_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// toolPad is a pad with a swatch, a colour field that takes its value on Enter, and a size slider.
const toolPad = padCanvas + `<button id=red onclick="pen.color='#c02020'">Red</button>
	<input id=hex aria-label=Colour onkeydown="if (event.key === 'Enter') pen.color = value">
	<input id=size aria-label=Size type=range min=1 max=20 value=4 oninput="pen.width = valueAsNumber">
	<script>
	const pen = {color: "#203080", width: 4}, keys = [];
	for (const type of ["keydown", "keyup"]) addEventListener(type, (event) => keys.push(event.key), true);
	pad(c, {fault: (index) => ({...pen, ...window.spoil?.(index)})});
	</script>`

// farToolPad is openToolPad as if over a slow link, where nothing waits between two segments.
func farToolPad(t *testing.T) (b bench, actions, strokes []executor.Action) {
	b, actions, strokes = openToolPad(t)
	b.driver.AssumeLink(50 * time.Millisecond)
	return b, actions, strokes
}

// openToolPad returns 12 strokes with a change of tool before every second one.
func openToolPad(t *testing.T) (b bench, actions, strokes []executor.Action) {
	b = open(t, toolPad)
	ref := func(selector string) string {
		element, err := b.tab.Find(t.Context(), "", selector)
		testbed.Must(t, err)
		return element.Ref
	}
	all := inked(zigzags(13))
	b.must(all[12])
	b.driver.AssumeBursts() // on a busy machine, one stroke may be too little to show it
	testbed.Eval(t, b.tab, "strokes.length = 0", nil)
	color, width := padInk, 4.0
	for i := range all[:12] {
		switch i % 6 {
		case 0:
			color, actions = "#c02020", append(actions, executor.Action{Act: "click", Ref: ref("#red")})
		case 2:
			color = fmt.Sprintf("#10%x0a0", i)
			actions = append(actions, executor.Action{Act: "fill", Ref: ref("#hex"), Text: new(color)}, executor.Action{Act: "press", Ref: ref("#hex"), Key: "Enter"})
		case 4:
			width, actions = float64(12-i), append(actions, executor.Action{Act: "fill", Ref: ref("#size"), Text: new(fmt.Sprint(12 - i))})
		}
		all[i].Selector, all[i].Ref, all[i].Color, all[i].Width = "", ref("canvas"), color, width
		actions = append(actions, all[i])
	}
	return b, actions, all[:12]
}

func TestASlowLinkCarriesStrokesAndToolsInOneStream(t *testing.T) {
	b, actions, strokes := farToolPad(t)
	drawnByFirstOutcome := 0
	report, err := b.driver.Run(t.Context(), actions, executor.Options{OnStep: func(index int, _ executor.Step) {
		if index == 0 {
			testbed.Eval(t, b.tab, "strokes.length", &drawnByFirstOutcome)
		}
	}})
	if err != nil || report.Completed != len(actions) || drawnByFirstOutcome != len(strokes) {
		t.Fatalf("completed %d of %d, with %d strokes in the first stream: %v", report.Completed, len(actions), drawnByFirstOutcome, err)
	}
	b.received("strokes", strokes, 0.01)
	b.holds(`!keys.includes("F24") && pen.width === 2 && pen.color === "#1080a0"`, "[keys, pen]")
}

func TestANearStreamWaitsForAToolThatIsSetInALaterTask(t *testing.T) {
	b, actions, strokes := openToolPad(t)
	b.driver.AssumeLink(time.Millisecond)
	testbed.Eval(t, b.tab, `red.onclick = () => void setTimeout(() => (pen.color = "#c02020")); 0`, nil)
	b.must(actions...)
	b.received("strokes", strokes, 0.01)
}

func TestAStreamStopsWhereSingleStepsWould(t *testing.T) {
	for name, c := range map[string]struct {
		script  string
		change  executor.Change
		strokes int
		after   string
	}{
		"surface covered":   {`onstroke = (i, moves) => i === 3 && moves === 2 && traps.covered(c)`, executor.Covered, 4, "trapped() === 0 && size.value === '4' && !down"},
		"control covered":   {`onstroke = (i, moves) => i === 5 && moves === 2 && traps.covered(red)`, executor.Covered, 6, "trapped() === 0 && keys.at(-1) !== 'Enter'"},
		"control disabled":  {`onstroke = (i) => i === 1 && (hex.disabled = true)`, executor.Disabled, 2, "keys.length === 0"},
		"control removed":   {`onstroke = (i) => i === 1 && hex.remove()`, executor.Replaced, 2, "keys.length === 0"},
		"stroke dropped":    {`spoil = (i) => ({drop: i === 1})`, "", 2, "keys.length === 0"},
		"text not accepted": {`hex.maxLength = 3`, "", 2, "!keys.includes('Enter')"},
		"navigation":        {`onstroke = (i) => i === 3 && traps.navigated()`, executor.Navigated, 0, "trapped() === 0"},
	} {
		t.Run(name, func(t *testing.T) {
			b, actions, _ := farToolPad(t)
			testbed.Eval(t, b.tab, c.script+"; 0", nil)
			_, err := b.try(actions...)
			refusal := &executor.Refusal{}
			if errors.As(err, &refusal); err == nil || refusal.Change != c.change {
				t.Fatalf("got %v, want the change %q", err, c.change)
			}
			testbed.Until(t, b.tab, fmt.Sprintf("window.strokes?.length === %d", c.strokes))
			b.holds(c.after, "[window.seen.slice(-5), globalThis.keys]")
		})
	}
}

func TestAStreamAimsAgainAtAControlThatMoved(t *testing.T) {
	b, actions, strokes := farToolPad(t)
	testbed.Eval(t, b.tab, `onstroke = (i) => i === 4 && (red.style.marginLeft = "90px"); 0`, nil)
	b.must(actions...)
	b.received("strokes", strokes, 0.01)
	b.holds(`seen.filter(({type}) => type === "click").every(({on}) => on === "red" || on === "c")`, "seen")
}

// alternate returns strokes on the tool pad, each after a fill of a field.
func alternate(b bench, strokes []executor.Action, selector, text string) (actions []executor.Action) {
	field, err := b.tab.Find(b.Context(), "", selector)
	testbed.Must(b, err)
	for _, s := range strokes {
		s.Color, s.Width = "", 0
		actions = append(actions, executor.Action{Act: "fill", Ref: field.Ref, Text: &text}, s)
	}
	return actions
}

// streamed runs actions, and reports whether the page had all their strokes before the first outcome.
func (b bench) streamed(actions []executor.Action, strokes int) (report executor.Report, whole bool) {
	testbed.Eval(b, b.tab, "strokes.length = 0; c.width = c.width", nil)
	report, err := b.driver.Run(b.Context(), actions, executor.Options{OnStep: func(index int, _ executor.Step) {
		if index == 0 {
			testbed.Eval(b, b.tab, fmt.Sprintf("strokes.length === %d", strokes), &whole)
		}
	}})
	testbed.Must(b, err)
	return report, whole
}

func TestABatchThatCannotStreamLeavesLaterOnesFreeTo(t *testing.T) {
	b, _, strokes := farToolPad(t)
	testbed.Eval(t, b.tab, `document.body.insertAdjacentHTML("beforeend", "<textarea></textarea><select><option>1<option>2</select>")`, nil)
	if _, whole := b.streamed(alternate(b, strokes, "select", "2"), len(strokes)); whole {
		t.Error("a list was filled in a stream, so this tests nothing")
	}
	for _, selector := range []string{"textarea", "#hex"} {
		if _, whole := b.streamed(alternate(b, strokes, selector, "note"), len(strokes)); !whole {
			t.Errorf("strokes and fills of %s did not go as one stream", selector)
		}
	}
}

func TestAReformattedFillSaysSoAloneAndInAStream(t *testing.T) {
	b, _, strokes := farToolPad(t)
	testbed.Eval(t, b.tab, `hex.oninput = () => (hex.value = hex.value.toUpperCase()); 0`, nil)
	actions := alternate(b, strokes[:3], "#hex", "abc")
	alone := b.must(actions[0]).Steps[0]
	report, whole := b.streamed(actions, 3)
	if want := `the field reformatted it as "ABC"`; !whole || alone.Note != want || report.Steps[0] != alone || report.Steps[4] != alone {
		t.Errorf("alone %+v; in one stream (%v) %+v", alone, whole, report.Steps)
	}
}

func TestTextBehindAHaltDoesNotReachTheFieldThatHasTheFocus(t *testing.T) {
	b, _, strokes := farToolPad(t)
	testbed.Eval(t, b.tab, `document.body.insertAdjacentHTML("beforeend", "<input id=count type=number value=4>"); count.focus();
		c.onmousedown = (e) => e.preventDefault(); spoil = () => ({drop: true}); 0`, nil)
	if _, err := b.try(alternate(b, strokes[:3], "#hex", "#4f1107")[1:]...); err == nil {
		t.Error("the dropped stroke did not end the batch")
	}
	b.holds(`document.activeElement === count && count.value === "4" && hex.value === ""`, "[document.activeElement.id, count.value, hex.value]")
}
