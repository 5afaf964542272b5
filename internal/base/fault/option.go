package fault

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Option names a setting by its flag, as an argument of Input or Environment. It prints as that flag.
type Option string

func (o Option) String() string { return "--" + string(o) }

// Message returns an error's text with each Option spelled as names has it, for a caller that has no flags.
func Message(err error, names map[Option]string) string {
	text := err.Error()
	var causes []error
	switch wrapper := err.(type) { //nolint:errorlint // This walks the whole tree itself.
	case *classified:
		args := slices.Clone(wrapper.args)
		for i, arg := range args {
			if option, ok := arg.(Option); ok && names[option] != "" {
				args[i] = names[option]
			} else if cause, ok := arg.(error); ok {
				args[i] = errors.New(Message(cause, names))
			}
		}
		return fmt.Errorf(wrapper.format, args...).Error()
	case interface{ Unwrap() []error }:
		causes = wrapper.Unwrap()
	case interface{ Unwrap() error }:
		causes = []error{wrapper.Unwrap()}
	}
	for _, cause := range causes {
		if cause != nil {
			text = strings.Replace(text, cause.Error(), Message(cause, names), 1)
		}
	}
	return text
}
