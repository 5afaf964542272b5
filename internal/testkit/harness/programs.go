package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

// Build builds the underpaint command into a folder and returns its path.
func Build(ctx context.Context, folder string) (string, error) {
	binary := filepath.Join(folder, "underpaint.exe") // Windows needs the extension, and no other system minds
	_, err := output(ctx, nil, "go", "build", "-o", binary, "../cmd/underpaint")
	return binary, err
}

// Node runs a script under bench/. It gets the request as JSON on standard input,
// with the browser's path added as "browser", and prints the JSON that is decoded into out.
func Node(ctx context.Context, script string, request map[string]any, out any) (err error) {
	request["browser"], err = browser.Find("")
	input, encodeErr := json.Marshal(request)
	if err := errors.Join(err, encodeErr); err != nil {
		return err
	}
	answer, err := output(ctx, input, "node", "../bench/"+script)
	if err != nil {
		return err
	}
	return json.Unmarshal(answer, out)
}

// output runs a program in fixtures/, where the Node packages are.
func output(ctx context.Context, input []byte, program string, args ...string) ([]byte, error) {
	root, err := fixture.Root()
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stdin, command.Stderr = filepath.Join(root, "fixtures"), bytes.NewReader(input), os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", command, err)
	}
	return out, nil
}
