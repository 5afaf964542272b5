package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// otherPages returns the fixtures that draw something and have no chart: grids, editors, games, diagrams, maps and scenes.
func otherPages() (paths []string) {
	for _, family := range [][2]string{
		{"/agent/app.html?seed=1&app=%s", "cytoscape fabric-board force-graph glide-ticks konva-drop konva-pop leaflet litegraph maplibre matter-catch " +
			"openlayers paper-pile phaser-menu pixi-keypad vis-network xterm"},
		{"/agent/%s.html?seed=1", "changed grid scene shape"},
		{"/gl/?engine=%s", "babylon pixi three three-2022"},
		{"/labels/?engine=%s", "babylon maplibre phaser pixi playcanvas three xterm"},
		{"/%s.html", "apps/excalidraw apps/fabric apps/konva gl/orrery tap/busy tap/grid tap/same tap/trail whole/js-draw whole/tldraw"},
	} {
		for name := range strings.FieldsSeq(family[1]) {
			paths = append(paths, fmt.Sprintf(family[0], name))
		}
	}
	return paths
}

// others counts the pages with no chart on which one is read.
func (b bench) others(ctx context.Context) error {
	paths := otherPages()
	var misread []string
	for _, path := range paths {
		if err := b.Navigate(ctx, b.Server.URL+path); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if _, err := b.Charts(ctx); err == nil {
			misread = append(misread, path)
		} else if !errors.Is(err, underpaint.ErrNoChart) {
			return fmt.Errorf("%s: %w", path, err)
		} else if *verbose {
			fmt.Fprintf(os.Stderr, "%s: %v\n", path, err)
		}
	}
	report.New(os.Stdout, "Pages that are not charts").Check("Read as a chart", fmt.Sprintf("%d of %d %s", len(misread), len(paths), strings.Join(misread, " ")), "", "0", len(misread) == 0)
	return nil
}
