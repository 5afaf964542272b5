package main

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

// A repeatedFlag is a text flag that keeps every value that it is given, as well as the last.
type repeatedFlag struct {
	last *string
	all  *[]string
}

func (r repeatedFlag) Type() string { return "string" }

func (r repeatedFlag) String() string { return *r.last }

func (r repeatedFlag) Set(text string) error {
	*r.last, *r.all = text, append(*r.all, text)
	return nil
}

// A durationFlag is a positive duration such as 90s or 2m. A bare number is seconds.
type durationFlag time.Duration

func (d *durationFlag) Type() string { return "duration" }

func (d *durationFlag) String() string { return time.Duration(*d).String() }

func (d *durationFlag) Set(text string) error {
	text = strings.TrimSpace(text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value <= 0 {
		return errors.New("it must be a positive time, such as 30s or 2m")
	}
	*d = durationFlag(value)
	return nil
}

// An idleFlag is a durationFlag that can also be 0, for never.
type idleFlag struct{ durationFlag }

func addIdleFlag(cmd *cobra.Command) *time.Duration {
	idle := &idleFlag{durationFlag(lifecycle.DefaultIdle)}
	cmd.Flags().Var(idle, "idle", "close the browser after this long unused; 0 for never")
	return (*time.Duration)(&idle.durationFlag)
}

func (d *idleFlag) Set(text string) error {
	if value, err := time.ParseDuration(text); err == nil && value == 0 {
		d.durationFlag = 0
		return nil
	}
	return d.durationFlag.Set(text)
}

// addLimitFlag adds --max-browsers. The result gives its value.
func addLimitFlag(cmd *cobra.Command, usage string) func() (int, error) {
	const defaultLimit = 8
	limit := cmd.Flags().Int("max-browsers", defaultLimit, usage)
	return func() (int, error) {
		if *limit < 1 {
			return 0, fault.Input("--max-browsers is %d; it must be at least 1", *limit)
		}
		return *limit, nil
	}
}
