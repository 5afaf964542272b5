package executor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/page"
)

// maxFiles is the most files in one upload.
const maxFiles = 100

func validateUpload(a Action) error {
	switch {
	case len(a.Files) == 0 || len(a.Files) > maxFiles:
		return fmt.Errorf(`it needs "files": the paths of 1 to %d files`, maxFiles)
	case a.namesPlace():
		return validateClick(a)
	}
	return nil
}

// checkFiles checks that the files of all uploads can be read.
func checkFiles(actions []Action) error {
	for i, a := range actions {
		if err := textfile.CheckRegular(a.Files...); err != nil {
			return fmt.Errorf("action %d (%s): %w", i+1, a.Act, err)
		}
	}
	return nil
}

// upload gives files to a file input, to the chooser that a click on the target opens, or to the one that is open.
func (b *batch) upload(ctx context.Context, a Action) Step {
	if a.namesElement() && a.isPlain() {
		t, err := b.resolve(ctx, a.Ref, a.Selector)
		var isInput bool
		if err == nil {
			err = t.call(ctx, "files.isInput", &isInput)
		}
		if err == nil && isInput {
			if err = t.watch(ctx, false); err == nil {
				err = t.require(ctx, needs{Enabled: true})
			}
		}
		switch {
		case err != nil:
			return failed(NotSent, err)
		case isInput:
			return giveFiles(ctx, t, a.Files, NotSent)
		}
	}
	if !a.namesPlace() {
		if b.chooser == nil {
			return failed(NotSent, errors.New("no file chooser is open; name a file input, or what opens a chooser"))
		}
		return b.answerChooser(ctx, a.Files, NotSent)
	}
	if step := b.click(ctx, a); !step.OK() {
		return step
	}
	if b.untilFound(ctx, waitPeriod, func() error {
		if !b.noticeChooser(ctx) {
			return page.ErrNoMatch
		}
		return nil
	}) != nil {
		return failed(Sent, errors.New("the target was clicked, and opened no file chooser"))
	}
	return b.answerChooser(ctx, a.Files, Sent)
}

// noticeChooser reports whether a file chooser has opened since it was last asked, and keeps its input for an upload.
func (b *batch) noticeChooser(ctx context.Context) bool {
	select {
	case input := <-b.choosers:
		b.chooser = &chooser{}
		if b.chooser.input, b.chooser.err = input(ctx); b.chooser.err == nil {
			b.chooser.input.Frame.Start(page.Isolated, "files.keep", b.chooser.input.ID)
		}
		return true
	default:
		return false
	}
}

// chooser is a file chooser that the page has asked for: its input, or why it cannot be answered.
type chooser struct {
	input *page.Element
	err   error
}

func (b *batch) answerChooser(ctx context.Context, paths []string, sofar Dispatch) Step {
	if b.chooser.err != nil {
		return failed(sofar, asRefusal(b.chooser.err))
	}
	step := giveFiles(ctx, &target{Element: b.chooser.input}, paths, sofar)
	if step.OK() {
		b.chooser = nil
	}
	return step
}

// giveFiles sets the files of an input, and reads back what the page got. An early failure has the dispatch sofar.
func giveFiles(ctx context.Context, t *target, paths []string, sofar Dispatch) Step {
	var want, got []int64 // sizes
	paths = slices.Clone(paths)
	for i, path := range paths {
		info, err := os.Stat(path)
		if err == nil {
			paths[i], err = filepath.Abs(path)
		}
		if err != nil {
			return failed(sofar, fault.Input("%w", err))
		}
		want = append(want, info.Size())
	}
	var unfit string
	if err := t.call(ctx, "files.expect", &unfit, len(paths)); err != nil {
		return failed(sofar, err)
	} else if unfit != "" {
		return failed(sofar, errors.New(safetext.Line(unfit)))
	}
	err := t.SetFiles(ctx, paths)
	if err == nil {
		err = t.Frame.Call(ctx, page.Isolated, "files.taken", &got)
	}
	_, dialog := errors.AsType[*page.Dialog](err)
	switch {
	case dialog:
		return Step{Dispatch: Sent, Note: err.Error()}
	case errors.Is(err, page.ErrNavigated):
	case err != nil:
		return failed(Unknown, err)
	case !slices.Equal(got, want):
		return failed(Sent, errors.New("the page did not get the files whole: the browser has to be able to read them at the same paths"))
	}
	return Step{Dispatch: Sent}
}
