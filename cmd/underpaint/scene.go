package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// sceneTokens is the budget of the text form. The JSON has none unless one is asked for.
const sceneTokens = 2000

type sceneRequest struct {
	name   string
	tokens int
}

func sceneCommand(a *app) *cobra.Command {
	var request sceneRequest
	cmd := &cobra.Command{
		Use:   "scene [NAME]",
		Short: "List the objects in a page's 3D scenes",
		Long: `List the objects on a page's Three.js, Babylon.js and PixiJS canvases.

Each line has a name, a description, a click point as @x,y in the canvas, and the visibility
unless the object is fully visible. NAME keeps only the objects whose path or text holds it.
Exits with 1 when no canvas can be read, or nothing matches NAME.`,
		Example: `  underpaint scene --url http://localhost:5173
  underpaint scene wheel --cdp 9222 --json
  underpaint click car/wheel#2 --cdp 9222`,
		Args: cobra.MaximumNArgs(1),
	}
	target := addPageFlags(cmd)
	cmd.Flags().StringVar(&request.name, "name", "", "the same as `NAME`")
	cmd.Flags().IntVar(&request.tokens, "tokens", sceneTokens, "list only what fits in this many tokens; 0 for no limit, which is the default with --json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case request.tokens < 0:
			return fault.Input("--tokens must be 0 or more, not %d", request.tokens)
		case len(args) > 0 && request.name != "":
			return fault.Input("give the name once: as NAME or with --name")
		case len(args) > 0:
			request.name = args[0]
		}
		if a.json && !cmd.Flags().Changed("tokens") {
			request.tokens = 0
		}
		return a.withPage(cmd.Context(), target, func(session *underpaint.Session) error {
			scenes, err := session.Scenes(cmd.Context())
			if err != nil {
				return err
			}
			return request.print(a, scenes)
		})
	}
	return cmd
}

func (r sceneRequest) print(a *app, all []gl.Scene) error {
	matching := gl.Filter(all, r.name)
	shown := gl.Trim(matching, r.tokens)
	result := struct {
		Scenes []gl.Scene `json:"scenes"`
	}{shown}
	return cmp.Or(a.result(result, gl.Text(shown, 0)), r.verdict(matching))
}

func (r sceneRequest) verdict(scenes []gl.Scene) error {
	some := func(test func(gl.Scene) bool) bool { return slices.ContainsFunc(scenes, test) }
	switch {
	case len(scenes) == 0:
		return errors.New("the page has no WebGL canvas")
	case some(func(s gl.Scene) bool { return len(s.Objects) > 0 }):
		return nil
	case some(func(s gl.Scene) bool { return s.Status == gl.ContextLost }):
		return gl.ErrContextLost
	case !some(func(s gl.Scene) bool { return s.Status == gl.Ready }):
		return errors.New("no canvas has a scene that can be read")
	case r.name != "":
		return fmt.Errorf("no object matches %s", safetext.Quote(r.name, 120))
	}
	return nil
}
