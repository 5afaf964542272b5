package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/underpaint/underpaint/internal/testkit/report"
)

// screenshotTokens is what a picture of the default viewport costs.
const screenshotTokens = 1280.0 * 800 / 750

type (
	schemas struct{ Tools, Tokens int }
	taskRun struct {
		Name, Library string
		// FalseSuccess means that the last reply said "done", and the page did not agree.
		Passed, FalseSuccess   bool
		Calls, Actions, Tokens int
	}
	look struct {
		Tokens int
		Holds  bool
	}
)

// results is what run.mjs found.
type results struct {
	Schemas    schemas
	Tasks      []taskRun
	Playwright *struct {
		Schemas schemas
		Looks   []struct {
			Name         string
			Ours, Theirs look
		}
	}
	Changes []struct {
		Size, Tokens int
		Shown        bool
	}
	Swaps *struct{ Runs, Wrong, Archived, Swapped int }
}

// A tally sums up runs of tasks.
type tally struct{ runs, passed, falseSuccesses, calls, actions, tokens int }

func sum(runs []taskRun) (t tally) {
	for _, run := range runs {
		t.runs, t.calls, t.actions, t.tokens = t.runs+1, t.calls+run.Calls, t.actions+run.Actions, t.tokens+run.Tokens
		if run.Passed {
			t.passed++
		}
		if run.FalseSuccess {
			t.falseSuccesses++
		}
	}
	return t
}

// saving is the percentage by which the replies cost less than a number of screenshots.
func (t tally) saving(screenshots int) float64 {
	return 100 * (1 - float64(t.tokens)/(float64(screenshots)*screenshotTokens))
}

func (t tally) mean(total int) string { return fmt.Sprintf("%.1f", float64(total)/float64(t.runs)) }

// print prints the tables. Tokens and verdicts do not depend on the machine, so a task that fails is an error.
func (r results) print(w io.Writer) error {
	table, rival := report.New(w, "The agent's loop over MCP"), ""
	if r.Playwright != nil {
		rival = fmt.Sprintf("Playwright MCP: %d tools, %d tokens", r.Playwright.Schemas.Tools, r.Playwright.Schemas.Tokens)
	}
	table.Check("Tool schemas", fmt.Sprintf("%d tools, %d tokens", r.Schemas.Tools, r.Schemas.Tokens), rival,
		"at most 10 tools, under 2,500 tokens", r.Schemas.Tools <= 10 && r.Schemas.Tokens < 2500)
	all := sum(r.Tasks)
	if all.runs > 0 {
		against := func(count int) string {
			return fmt.Sprintf("%d screenshots, %.0f tokens", count, float64(count)*screenshotTokens)
		}
		tasks, libraries := map[string]bool{}, map[string]bool{}
		for _, run := range r.Tasks {
			tasks[run.Name], libraries[run.Library] = true, true
		}
		delete(libraries, "")
		table.Check("Runs passed with no screenshot", fmt.Sprintf("%d of %d", all.passed, all.runs),
			fmt.Sprintf("%d tasks on %d libraries", len(tasks), len(libraries)), "at least 90%", 10*all.passed >= 9*all.runs)
		table.Check("False successes", strconv.Itoa(all.falseSuccesses), "", "0", all.falseSuccesses == 0)
		table.Check("Tokens, against a screenshot per action", fmt.Sprintf("%d, %.1f%% fewer", all.tokens, all.saving(all.actions)),
			against(all.actions), "at least 92% fewer", all.saving(all.actions) >= 92)
		table.Info("Tokens, against a screenshot per round trip", fmt.Sprintf("%.1f%% fewer", all.saving(all.calls)), against(all.calls))
	}
	for _, change := range r.Changes {
		table.Check(fmt.Sprintf("One change among %d elements", change.Size), fmt.Sprintf("%d tokens", change.Tokens), "",
			"shown in at most 35", change.Shown && change.Tokens <= 35)
	}
	if s := r.Swaps; s != nil {
		table.Check("Clicks on a button that became \"Delete all\"", fmt.Sprintf("%d in %d runs", s.Wrong, s.Runs),
			fmt.Sprintf("it changed before the click in %d", s.Swapped), "0", s.Wrong == 0)
		table.Check("Runs that archived exactly once", fmt.Sprintf("%d of %d", s.Archived, s.Runs), "", "all", s.Archived == s.Runs)
	}
	r.printTasks(w)
	r.printLooks(w)
	if all.passed < all.runs {
		return errors.New("a task failed")
	}
	return nil
}

func (r results) printTasks(w io.Writer) {
	if len(r.Tasks) == 0 {
		return
	}
	table := report.NewColumns(w, "Each task, as the mean of its variants", "Task", "Library", "Passed", "Round trips", "Actions", "Tokens", "Fewer than a screenshot per action")
	for _, first := range slices.CompactFunc(slices.Clone(r.Tasks), func(a, b taskRun) bool { return a.Name == b.Name }) {
		t := sum(slices.DeleteFunc(slices.Clone(r.Tasks), func(run taskRun) bool { return run.Name != first.Name }))
		table.Row(first.Name, first.Library, fmt.Sprintf("%d of %d", t.passed, t.runs), t.mean(t.calls), t.mean(t.actions), t.mean(t.tokens),
			fmt.Sprintf("%.1f%%", t.saving(t.actions)))
	}
}

func (r results) printLooks(w io.Writer) {
	if r.Playwright == nil {
		return
	}
	holds := map[bool]string{true: "yes", false: "no"}
	table := report.NewColumns(w, "The first look at each page", "Task", "Underpaint tokens", "Holds what the task needs", "Playwright MCP tokens", "Holds it")
	for _, page := range r.Playwright.Looks {
		table.Row(page.Name, strconv.Itoa(page.Ours.Tokens), holds[page.Ours.Holds], strconv.Itoa(page.Theirs.Tokens), holds[page.Theirs.Holds])
	}
}
