package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/base/textfile"
)

const (
	maxURLs      = 100_000
	maxListBytes = 32 << 20
)

// listFlags let a command read many pages.
type listFlags struct {
	page *pageFlags
	file string
	jobs int
}

func addListFlags(cmd *cobra.Command, page *pageFlags) *listFlags {
	f := &listFlags{page: page}
	cmd.Flags().StringVar(&f.file, "urls", "", "read each page listed in this `file` (- for standard input), and print one JSON line for each")
	cmd.Flags().IntVar(&f.jobs, "jobs", 1, "with --urls or several --url, read this `many` pages at once, over every --cdp given")
	return f
}

// run prints one JSON line for each URL, in the list's order: what read returns, or the error.
func (f *listFlags) run(ctx context.Context, a *app, read func(*underpaint.Session) (any, error)) error {
	urls, err := f.urls(a)
	if err != nil {
		return err
	}
	browsers := slices.Repeat([]underpaint.Options{f.page.options}, max(len(f.page.endpoints), 1))
	for i, endpoint := range f.page.endpoints {
		browsers[i].CDP = endpoint
	}
	resolved := make([]string, len(urls))
	for i, url := range urls {
		resolved[i] = a.address(url)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	a.json = true
	var mu sync.Mutex
	waiting, next, failed := map[int]any{}, 0, 0
	err = underpaint.Each(ctx, browsers, resolved, f.jobs, func(index int, session *underpaint.Session, err error) {
		var result any
		if err == nil {
			result, err = read(session)
		}
		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			failed++
		}
		for waiting[index] = listLine(urls[index], result, err); waiting[next] != nil; next++ {
			if err := a.result(waiting[next], ""); err != nil {
				stop(err)
			}
			delete(waiting, next)
		}
	})
	if err == nil && failed > 0 {
		return fmt.Errorf("%d of %s failed; their lines say why", failed, plural(len(urls), "page"))
	}
	return err
}

// listLine returns the fields of a page's result, or its error and exit code, along with its URL as listed.
func listLine(url string, result any, err error) map[string]any {
	var fields map[string]json.RawMessage
	if err == nil {
		var data []byte
		if data, err = json.Marshal(result); err == nil {
			err = json.Unmarshal(data, &fields)
		}
	}
	if err != nil {
		return map[string]any{"url": url, "error": safetext.Line(err.Error()), "exit": fault.ExitCode(err)}
	}
	line := map[string]any{}
	for name, value := range fields {
		line[name] = value
	}
	line["url"] = url
	return line
}

func (f *listFlags) urls(a *app) ([]string, error) {
	urls := slices.Clone(f.page.urls)
	if f.file != "" {
		text, err := textfile.Read(a.path(f.file), a.stdin, maxListBytes)
		if err != nil {
			return nil, err
		}
		listed, doubtful := parseURLList(f.file, string(text))
		if urls = append(urls, listed...); doubtful {
			a.logf("each line of %s is taken as one URL; if it has columns, head the column of addresses with \"url\"", textfile.Name(f.file))
		}
	}
	switch {
	case len(urls) == 0:
		return nil, fault.Input("no pages: list them with --urls FILE, one to a line, or give --url for each")
	case len(urls) > maxURLs:
		return nil, fault.Input("the list has %d pages; the limit is %d", len(urls), maxURLs)
	}
	return urls, nil
}
