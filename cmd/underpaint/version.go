package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/formats"
)

// version is set by the linker in a release build.
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// capabilities is what this build can do, for a program that has to ask before it relies on something.
type capabilities struct {
	Commands []string `json:"commands"`
	Actions  []string `json:"actions"`
	Styles   []string `json:"styles"`
	Engines  []string `json:"engines"`
	Pictures []string `json:"pictures"`
}

type versionResult struct {
	Version      string         `json:"version"`
	Go           string         `json:"go"`
	Platform     string         `json:"platform"`
	Formats      map[string]int `json:"formats"`
	Capabilities capabilities   `json:"capabilities"`
}

func versionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version; with --json also the file formats and capabilities",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			result := versionResult{
				Version: currentVersion(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
				Formats: map[string]int{"plan": formats.Plan, "profile": formats.Profile, "checkpoint": formats.Checkpoint, "recording": formats.Recording},
				Capabilities: capabilities{
					Actions: executor.Acts(), Styles: artist.Styles(),
					Engines:  []string{"three", "babylon", "pixi"},
					Pictures: []string{"png", "jpeg", "gif", "webp", "bmp", "tiff", "svg"},
				},
			}
			for _, command := range cmd.Root().Commands() {
				if command.IsAvailableCommand() {
					result.Capabilities.Commands = append(result.Capabilities.Commands, command.Name())
				}
			}
			return a.result(result, fmt.Sprintf("underpaint %s (%s, %s)", result.Version, result.Go, result.Platform))
		},
	}
}
