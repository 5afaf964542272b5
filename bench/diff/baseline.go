package main

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

// A baseline is a Node process that holds two pictures and runs pixelmatch on request.
type baseline struct {
	node    *exec.Cmd
	request io.WriteCloser
	reply   *bufio.Reader
}

func startBaseline(scratch string, a, b *image.NRGBA) (*baseline, error) {
	root, err := fixture.Root()
	if err != nil {
		return nil, err
	}
	pathA, pathB := filepath.Join(scratch, "a.rgba"), filepath.Join(scratch, "b.rgba")
	node := exec.Command("node", filepath.Join(root, "bench", "diff", "pixelmatch.mjs"),
		pathA, pathB, strconv.Itoa(a.Rect.Dx()), strconv.Itoa(a.Rect.Dy()))
	node.Dir, node.Stderr = filepath.Join(root, "fixtures"), os.Stderr
	request, inErr := node.StdinPipe()
	reply, outErr := node.StdoutPipe()
	if err := errors.Join(inErr, outErr, os.WriteFile(pathA, a.Pix, 0o600), os.WriteFile(pathB, b.Pix, 0o600)); err != nil {
		return nil, err
	}
	return &baseline{node, request, bufio.NewReader(reply)}, node.Start()
}

// count runs pixelmatch once. The time is measured inside Node, around that call alone.
func (b *baseline) count(options string) (changed int, took time.Duration, err error) {
	if _, err = fmt.Fprintln(b.request, options); err == nil {
		_, err = fmt.Fscanln(b.reply, &changed, &took)
	}
	if err != nil {
		return 0, 0, fmt.Errorf("pixelmatch did not answer (run `make node-packages`): %w", err)
	}
	return changed, took, nil
}

func (b *baseline) stop() {
	_ = b.request.Close()
	_ = b.node.Wait()
}
