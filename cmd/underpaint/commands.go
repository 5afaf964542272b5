package main

import "github.com/spf13/cobra"

// commands lists every command, one to a line.
func commands(a *app) []*cobra.Command {
	return []*cobra.Command{
		openCommand(a),
		statusCommand(a),
		closeCommand(a),
		residentCommand(a),
		mcpCommand(a),
		bridgeCommand(a),
		observeCommand(a),
		clickCommand(a),
		screenshotCommand(a),
		chartCommand(a),
		actCommand(a),
		runCommand(a),
		replayCommand(a),
		calibrateCommand(a),
		demoCommand(a),
		diffCommand(a),
		paintCommand(a),
		planCommand(a),
		sceneCommand(a),
		watchCommand(a),
		doctorCommand(a),
		versionCommand(a),
	}
}

func rootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "underpaint",
		Short: "Read and drive what a web page draws below the DOM",
		Long: `Underpaint reads and drives what a web page draws below the DOM.

Results go to standard output, progress and errors to standard error.

Exit codes:
  0  done
  1  it ran and did not hold: a guard stopped it, a stroke failed, nothing matched, pictures differ
  2  bad usage or input
  3  a fault of the browser or the machine`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result as JSON")
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.AddCommand(commands(a)...)
	return root
}
