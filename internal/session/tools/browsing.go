package tools

import (
	"context"
	"errors"
	"image"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/request"
)

func openPage(ctx context.Context, c *call, arguments struct {
	URL      string `json:"url"`
	Viewport []int  `json:"viewport"`
	Tokens   int    `json:"tokens"`
}) (reply, error) {
	viewport, err := viewportOf(arguments.Viewport)
	if err != nil {
		return reply{}, err
	}
	rule, err := c.addressRule(ctx)
	if err != nil {
		return reply{}, err
	}
	address, err := rule.resolve(arguments.URL)
	if err != nil {
		return reply{}, err
	}
	return c.visit(ctx, rule, address, viewport, func(ctx context.Context, session Session) (reply, error) {
		seen, err := session.Observe(ctx, observe.Options{Whole: true, Tokens: arguments.Tokens})
		return reply{text: seen.Text}, err
	})
}

// visit opens an address, in a new browser if the client's is closed, and runs work on it in the same turn.
func (c *call) visit(ctx context.Context, rule Rule, address string, viewport image.Point, work pageWork) (reply, error) {
	return c.inTurn(ctx, true, func(ctx context.Context, session Session) (reply, error) {
		return rule.watch(ctx, session, func(ctx context.Context, session Session) (reply, error) {
			if err := c.Navigate(ctx, address, viewport); err != nil {
				return reply{}, err
			}
			return work(ctx, session)
		})
	})
}

func viewportOf(sides []int) (image.Point, error) {
	if len(sides) == 0 {
		return image.Point{}, nil
	}
	if len(sides) != 2 || min(sides[0], sides[1]) < 1 || max(sides[0], sides[1]) > request.MaxViewport {
		return image.Point{}, fault.Input(`"viewport" must be [width, height], each from 1 to %d`, request.MaxViewport)
	}
	return image.Pt(sides[0], sides[1]), nil
}

func closeBrowser(_ context.Context, c *call, _ struct{}) (reply, error) {
	text, err := c.Close()
	return reply{text: text}, err
}

// batchArguments are those that act and click share.
type batchArguments struct {
	Observe string `json:"observe"`
	Tokens  int    `json:"tokens"`
	Images  int    `json:"images"`
}

func (c *call) batchOptions(ctx context.Context, given batchArguments) (act.Options, error) {
	rule, err := c.addressRule(ctx)
	options := act.Options{Observe: given.Observe, Tokens: given.Tokens, Images: given.Images, AllowURL: rule.check}
	return options, errors.Join(err, options.Validate())
}

func runActions(ctx context.Context, c *call, arguments struct {
	Actions []executor.Action `json:"actions"`
	batchArguments
}) (reply, error) {
	if len(arguments.Actions) == 0 {
		return reply{}, fault.Input(`"actions" needs at least one action, such as {"act":"click","ref":"e7"}`)
	}
	options, err := c.batchOptions(ctx, arguments.batchArguments)
	if err = errors.Join(err, executor.Validate(arguments.Actions)); err != nil {
		return reply{}, err
	}
	if err := c.confineUploads(ctx, arguments.Actions); err != nil {
		return reply{}, err
	}
	return c.onPage(ctx, func(ctx context.Context, session Session) (reply, error) {
		return outcomeReply(session.Batch(ctx, arguments.Actions, options))
	})
}

// confineUploads replaces the names of files to upload with their real paths, which must lie in the folders.
func (c *call) confineUploads(ctx context.Context, actions []executor.Action) error {
	for _, action := range actions {
		for i, name := range action.Files {
			folders, err := c.Folders(ctx)
			if err == nil {
				action.Files[i], err = folders.input(name)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func click(ctx context.Context, c *call, arguments struct {
	Name string `json:"name"`
	batchArguments
}) (reply, error) {
	if arguments.Name == "" {
		return reply{}, fault.Input(`"name" is missing`)
	}
	options, err := c.batchOptions(ctx, arguments.batchArguments)
	if err != nil {
		return reply{}, err
	}
	return c.onPage(ctx, func(ctx context.Context, session Session) (reply, error) {
		return outcomeReply(session.Click(ctx, arguments.Name, options))
	})
}

func outcomeReply(outcome act.Outcome, err error) (reply, error) {
	ran := outcome.Text != ""
	answer := reply{text: outcome.Text, explains: ran, stopped: ran}
	for _, picture := range outcome.Images {
		answer.jpegs = append(answer.jpegs, picture.JPEG)
	}
	return answer, err
}
