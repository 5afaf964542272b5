package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/easel"
)

// settings is an app's own account of its state, by name.
type settings map[string]any

// statements holds the words by which a report owns up to a change of each setting. No other may change.
var statements = map[string]string{"tool": "the tool is now", "color": "the colour is now", "size": "the size is now", "penMode": "pen mode", "storage": "local storage"}

func (b bench) settings(ctx context.Context) (now settings, err error) {
	err = b.Eval(ctx, &now, "({...settings(), storage: JSON.stringify(localStorage)})")
	return now, err
}

// unstated names what differs in an app from the report's account. Strokes is nil where the app keeps no list.
func unstated(r *easel.Result, before, after settings, strokes []drawn) (names []string) {
	said := strings.Join(r.Changed, "\n")
	for _, name := range slices.Sorted(maps.Keys(after)) {
		words, value := statements[name], fmt.Sprint(after[name])
		if name == "color" && strings.HasPrefix(value, "#") {
			words += " " + value
		}
		if value != fmt.Sprint(before[name]) && (words == "" || !strings.Contains(said, words)) {
			names = append(names, name)
		}
	}
	if extra := len(strokes) - r.Planned - r.Probes; strokes != nil && (extra < -r.Failed || extra > r.Repainted) {
		names = append(names, "strokes")
	}
	return names
}
