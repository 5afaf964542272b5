package fault

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestExitCode(t *testing.T) {
	for want, err := range []error{nil, io.EOF, Input("bad"), Environment("broken")} {
		if got := ExitCode(err); got != want {
			t.Errorf("%v: got %d, want %d", err, got, want)
		}
		if err != nil && ExitCode(fmt.Errorf("step 2: %w", err)) != want {
			t.Errorf("%v lost its class when wrapped", err)
		}
	}
}

func TestAClassKeepsTheMessageAndTheCause(t *testing.T) {
	if err := Input("read %s: %w", "a", io.EOF); err.Error() != "read a: EOF" || !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}
