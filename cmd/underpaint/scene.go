package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/request"
)

type sceneArgs struct {
	name   string
	tokens int
}

func sceneCommand(a *app) *cobra.Command {
	var given sceneArgs
	cmd := &cobra.Command{
		Use:   "scene [NAME]",
		Short: "List the objects on a page's canvases, 2D and 3D",
		Long: `List the objects on a page's canvases: those of 3D engines, and the shapes, images, texts
and links of every other canvas.

Each line has a name, a description, a click point as @x,y in the canvas, and the visibility
unless the object is fully visible. NAME keeps only the objects whose path or text holds it.
Exits with 1 when no canvas can be read, or nothing matches NAME.`,
		Example: `  underpaint scene --url http://localhost:5173
  underpaint scene wheel --cdp 9222 --json
  underpaint click car/wheel#2 --cdp 9222`,
		Args: cobra.MaximumNArgs(1),
	}
	target := addPageFlags(cmd)
	cmd.Flags().StringVar(&given.name, "name", "", "the same as `NAME`")
	cmd.Flags().Var(count(&given.tokens, request.SceneTokens, 0), "tokens", "list only what fits in this many tokens; 0 for no limit, which is the default with --json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > 0 && given.name != "":
			return fault.Input("give the name once: as NAME or with --name")
		case len(args) > 0:
			given.name = args[0]
		}
		if a.json && !cmd.Flags().Changed("tokens") {
			given.tokens = 0
		}
		return a.withPage(cmd.Context(), target, func(session *underpaint.Session) error {
			scenes, err := session.Scenes(cmd.Context())
			if err != nil {
				return err
			}
			shown, failure := request.Scenes(scenes, given.name, given.tokens)
			result := struct {
				Scenes []gl.Scene `json:"scenes"`
			}{shown}
			return cmp.Or(a.result(result, gl.Text(shown, 0)), failure)
		})
	}
	return cmd
}
