package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/easel"
)

// appFlags say where on a drawing app to work. Paint and calibrate share them.
type appFlags struct {
	canvas, profile string
	region          cropFlag
	clear, dryRun   bool
}

var refPattern = regexp.MustCompile(`^e\d+$`)

func (f *appFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.canvas, "canvas", "", "the drawing surface, as a CSS `selector` or a ref (default: found by looking)")
	flags.Var(&f.region, "region", "the part of the surface to use (default: what the toolbars leave free)")
	flags.StringVar(&f.profile, "profile", "", "take the app's tools from this `file`, which calibrate writes")
	flags.BoolVar(&f.clear, "clear", false, "press the app's clear control first")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show what is found, and send no input")
}

func (f *appFlags) apply(a *app, job *easel.Job) (err error) {
	job.Region, job.Clear, job.DryRun = image.Rectangle(f.region), f.clear, f.dryRun
	if job.Selector = f.canvas; refPattern.MatchString(f.canvas) {
		job.Selector, job.Ref = "", f.canvas
	}
	if f.profile != "" {
		job.Profile, err = easel.LoadProfile(a.path(f.profile))
	}
	return err
}

// checkpointFor names the checkpoint of one input on one page. It returns "" if there is no folder for it.
func (a *app) checkpointFor(ctx context.Context, session *underpaint.Session, args []string, text string) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	folder := filepath.Join(cache, "underpaint", "checkpoints")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		a.logf("warning: the painting cannot be resumed if it stops, unless --checkpoint names a file: %v", err)
		return ""
	}
	removeStale(folder)
	address, _ := session.Page().URL(ctx) // a page that does not answer fails the painting next
	address, _, _ = strings.Cut(address, "#")
	for _, name := range args {
		path, _ := filepath.Abs(a.path(name))
		text += "\x00" + path
	}
	sum := sha256.Sum256([]byte(address + "\x00" + text))
	return filepath.Join(folder, hex.EncodeToString(sum[:10])+".jsonl")
}

// removeStale removes the checkpoints that no one has come back to.
func removeStale(folder string) {
	const maxAge = 30 * 24 * time.Hour
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".jsonl" && time.Since(info.ModTime()) > maxAge {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
