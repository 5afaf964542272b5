package fault

import (
	"errors"
	"fmt"
	"testing"
)

func TestMessageSpellsOptionsAndNothingElse(t *testing.T) {
	inner := Input("the page says %q: name one with %s", "--canvas", Option("canvas"))
	err := errors.Join(fmt.Errorf("step 1: %w", Environment("%s, %s: %w", Option("canvas"), Option("other"), inner)), errors.New("--canvas"))
	if got, want := err.Error(), "step 1: --canvas, --other: the page says \"--canvas\": name one with --canvas\n--canvas"; got != want {
		t.Errorf("as flags: %s", got)
	}
	if got, want := Message(err, map[Option]string{"canvas": "ref"}), "step 1: ref, --other: the page says \"--canvas\": name one with ref\n--canvas"; got != want {
		t.Errorf("as arguments: %s", got)
	}
}
