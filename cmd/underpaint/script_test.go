package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/pixels"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"underpaint": main}) }

// scriptCommands are the words that testdata/script/*.txtar may use beside testscript's own.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"exits":   scriptExits,
	"json":    scriptJSON,
	"picture": scriptPicture,
}

// scriptSetups prepare each script's environment. Other test files add to both lists in init.
var scriptSetups []func(*testscript.Env) error

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		Cmds:                scriptCommands,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv(browser.FlagsVariable, testbed.LoopbackOnly)
			env.Setenv(browser.PathVariable, os.Getenv(browser.PathVariable))
			for _, setup := range scriptSetups {
				if err := setup(env); err != nil {
					return err
				}
			}
			return nil
		},
	})
}

// exits CODE PROGRAM ARGS... runs a program and wants that exit code.
// With 2 or 3 it also wants the one line of an error on stderr.
func scriptExits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
	stderr := "\n" + ts.ReadFile("stderr")
	if code >= 2 && (strings.Count(stderr, "\nunderpaint: ") != 1 || strings.Contains(stderr, "\ngoroutine ")) {
		ts.Fatalf("want one error line on stderr")
	}
}

// json PATH VALUE compares a field of the JSON on stdout, as in "json regions.0.x 10".
// A last step of "length" gives the length of an array.
func scriptJSON(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: json PATH VALUE")
	}
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for step := range strings.SplitSeq(args[0], ".") {
		object, _ := value.(map[string]any)
		list, isList := value.([]any)
		value = object[step]
		if index, err := strconv.Atoi(step); err == nil && index < len(list) {
			value = list[index]
		} else if isList && step == "length" {
			value = len(list)
		}
	}
	if got := fmt.Sprint(value); (got == args[1]) == negated {
		ts.Fatalf("%s is %s", args[0], got)
	}
}

// picture FILE WxH [X,Y,W,H,RRGGBB]... saves a white PNG with filled boxes.
func scriptPicture(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: picture FILE WxH [X,Y,W,H,RRGGBB]...")
	}
	var size sizeFlag
	ts.Check(size.Set(args[1]))
	img := image.NewRGBA(image.Rect(0, 0, size.X, size.Y))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for _, box := range args[2:] {
		var x, y, width, height int
		fill := color.RGBA{A: 0xff}
		_, err := fmt.Sscanf(box, "%d,%d,%d,%d,%02x%02x%02x", &x, &y, &width, &height, &fill.R, &fill.G, &fill.B)
		ts.Check(err)
		draw.Draw(img, image.Rect(x, y, x+width, y+height), image.NewUniform(fill), image.Point{}, draw.Src)
	}
	ts.Check(pixels.SavePNG(ts.MkAbs(args[0]), img))
}
