package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

var (
	gguf  = flag.String("gguf", "", "the model `file` for the part model")
	llama = flag.String("llama", "llama-server", "llama.cpp's server `program`")
	limit = flag.Duration("limit", 5*time.Minute, "the real model's time for each task")
)

// realModel gives eight of the tasks, in a user's words, to a model behind llama.cpp's server. It has no target.
func realModel(ctx context.Context) error {
	if *gguf == "" {
		return errors.New("name a model with -gguf FILE")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	server := exec.CommandContext(ctx, *llama, "--model", *gguf, "--host", "127.0.0.1", "--port", port, "--jinja", "--ctx-size", "8192", "--parallel", "1")
	if err := errors.Join(listener.Close(), server.Start()); err != nil {
		return err
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	base := "http://127.0.0.1:" + port
	for deadline := time.Now().Add(2 * time.Minute); !healthy(base); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) || ctx.Err() != nil {
			return fmt.Errorf("%s did not come up with %s", *llama, *gguf)
		}
	}
	runs, err := runTasks(ctx, base+"/v1")
	table := report.NewColumns(os.Stdout, "Tasks through run, with "+filepath.Base(*gguf), "Task", "Passed", "Said done", "Turns", "Tokens", "Reason")
	for _, run := range runs {
		table.Row(run.Name, strconv.FormatBool(run.Passed), strconv.FormatBool(run.Done), strconv.Itoa(run.Turns), strconv.Itoa(run.Tokens), safetext.Cut(run.Reason, 90))
	}
	return err
}

func healthy(base string) bool {
	response, err := http.Get(base + "/health")
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}
