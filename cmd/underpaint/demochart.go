package main

import (
	"context"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/builtin/chartpage"
	"github.com/underpaint/underpaint/internal/session/request"
)

// chartDemo reads the built-in chart page, or the page that the user named. Its output is a picture to check the numbers against.
func chartDemo(ctx context.Context, a *app, f *demoFlags) error {
	work := func(session *underpaint.Session) error {
		reading, err := session.ReadCharts(ctx, underpaint.ChartOptions{})
		if err != nil {
			return err
		}
		if err := a.printCharts(reading, false); err != nil || f.output == "" {
			return err
		}
		shot, err := session.Page().Screenshot(ctx)
		if err != nil {
			return err
		}
		picture, err := shot.Image()
		if err != nil {
			return err
		}
		if err := request.SavePicture(f.output, picture); err != nil {
			return err
		}
		a.logf("saved a picture of the page to %s", f.output)
		return nil
	}
	if f.page.options.URL != "" {
		return a.withPage(ctx, f.page, work)
	}
	a.logf("reading two canvas charts that print none of their values")
	return withOwnPage(ctx, f.page, chartpage.URL(), chartpage.Viewport, work)
}
