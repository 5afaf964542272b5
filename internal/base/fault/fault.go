// Package fault sorts errors by whose fault they are, which decides the exit code.
package fault

import (
	"errors"
	"fmt"
)

// The classes of error. An error in neither class means that the work ran and did not hold.
var (
	// ErrInput marks bad usage or bad input.
	ErrInput = errors.New("bad input")
	// ErrEnvironment marks a failure of the browser or the machine.
	ErrEnvironment = errors.New("browser or environment")
)

// ErrInk marks the failure of a stroke that was delivered whole: its verdict is final.
var ErrInk = errors.New("the ink is not as asked")

type classified struct {
	error
	class error
	// format and args are kept for Message.
	format string
	args   []any
}

func (c *classified) Unwrap() []error { return []error{c.error, c.class} }

// Input formats an error that matches ErrInput.
func Input(format string, args ...any) error {
	return &classified{fmt.Errorf(format, args...), ErrInput, format, args}
}

// Environment formats an error that matches ErrEnvironment.
func Environment(format string, args ...any) error {
	return &classified{fmt.Errorf(format, args...), ErrEnvironment, format, args}
}

// ExitCode returns 0 for nil, 2 for bad input, 3 for the environment and 1 for the rest.
func ExitCode(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, ErrInput):
		return 2
	case errors.Is(err, ErrEnvironment):
		return 3
	default:
		return 1
	}
}
