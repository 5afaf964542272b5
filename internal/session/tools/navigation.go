package tools

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/page"
)

// A frame is the part of the browser's description of one that says where it is.
type frame struct {
	URL    string `json:"url"`
	Parent string `json:"parentId"`
}

type frameTree struct {
	Frame    frame       `json:"frame"`
	Children []frameTree `json:"childFrames"`
}

// checkFrame refuses a document that tools may not see. Pages fill their frames from all sorts of addresses, so there only files count.
func (r Rule) checkFrame(f frame) error {
	if webDerived.MatchString(f.URL) || f.Parent != "" && !strings.HasPrefix(f.URL, "file:") {
		return nil
	}
	if err := r.check(f.URL); err != nil {
		return advised{fault.Input("the page went where tools may not look, so it is not shown: %w", err), "call open with another URL; the user can allow more with a flag"}
	}
	return nil
}

func (r Rule) checkTree(tree frameTree) error {
	err := r.checkFrame(tree.Frame)
	for _, child := range tree.Children {
		if err == nil {
			err = r.checkTree(child)
		}
	}
	return err
}

// checkTab refuses a tab that is at an address which tools may not see, however it got there.
func (r Rule) checkTab(ctx context.Context, tab *page.Page) error {
	address, err := request.Address(ctx, tab)
	if _, gone := errors.AsType[*browser.ProtocolError](err); gone {
		return nil // the work reports a closed tab, or goes back to its opener
	}
	if err == nil {
		err = r.checkFrame(frame{URL: address})
	}
	if err != nil || !strings.HasPrefix(address, "file:") || tab.Err() != nil {
		return err
	}
	var answer struct {
		Tree frameTree `json:"frameTree"`
	}
	if err := tab.Command(ctx, "Page.getFrameTree", nil, &answer); err != nil {
		return err
	}
	return r.checkTree(answer.Tree)
}

// watch runs work, and stops it and withholds its reply if a link, a redirect or a pop-up leads where tools may not look.
func (r Rule) watch(ctx context.Context, session Session, work pageWork) (reply, error) {
	working, stop := context.WithCancel(ctx)
	defer stop()
	var violation atomic.Pointer[error]
	defer session.Page().Conn().Subscribe(func(event browser.Event) {
		var navigated frameTree
		if event.Method == "Page.frameNavigated" && json.Unmarshal(event.Params, &navigated) == nil {
			if err := r.checkFrame(navigated.Frame); err != nil {
				violation.CompareAndSwap(nil, &err)
				stop()
			}
		}
	})()
	before := session.Page()
	release := r.Sites.confine(before)
	answer, err := work(working, session)
	if blocked := release(); blocked != nil {
		answer.explains, err = false, blocked
	}
	if refusal := violation.Load(); refusal != nil {
		return reply{}, *refusal
	}
	if after := session.Page(); after != before && ctx.Err() == nil {
		if refusal := r.checkTab(ctx, after); refusal != nil {
			return reply{}, refusal
		}
	}
	return answer, err
}
