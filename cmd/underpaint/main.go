// Underpaint reads and drives what a web page draws below the DOM.
//
// Run "underpaint help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// exitAbandoned is the shell's code for death by Ctrl-C.
const exitAbandoned = 130

func main() {
	ctx := untilInterrupted()
	a := &app{stdin: cancellable(ctx, os.Stdin), stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.run(ctx, os.Args[1:]))
}

// untilInterrupted returns a context that the first signal cancels, so that the command can
// release the pointer and save its work. A second signal ends the process at once.
func untilInterrupted() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	// With SIGPIPE caught, a closed pipe is a write error, and the browser is still closed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		<-signals
		cancel()
		<-signals
		os.Exit(exitAbandoned)
	}()
	return ctx
}
