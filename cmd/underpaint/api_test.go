package main

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/spf13/pflag"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/compat"
)

func TestCommandLineIsKept(t *testing.T) {
	var facts []string
	for _, command := range rootCommand(&app{}).Commands() {
		if command.Hidden {
			continue
		}
		facts = append(facts, command.Name())
		command.InheritedFlags() // adds them to Flags
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			facts = append(facts, fmt.Sprintf("%s --%s %s", command.Name(), flag.Name, flag.Value.Type()))
			if flag.Shorthand != "" {
				facts = append(facts, fmt.Sprintf("%s -%s is --%s", command.Name(), flag.Shorthand, flag.Name))
			}
		})
	}
	for _, act := range executor.Acts() {
		facts = append(facts, "act action "+act)
	}
	for _, style := range artist.Styles() {
		facts = append(facts, "plan style "+style)
	}
	compat.Check(t, "commands.txt", facts)
}

// schemaFacts flattens a JSON schema, less its prose. What is required is one fact, so that adding to it is a break.
func schemaFacts(path string, schema map[string]any) []string {
	facts := []string{fmt.Sprint(path, " ", schema["type"])}
	if properties, ok := schema["properties"].(map[string]any); ok {
		facts = append(facts, fmt.Sprint(path, " requires ", schema["required"]))
		for name, property := range properties {
			facts = append(facts, schemaFacts(path+"."+name, property.(map[string]any))...)
		}
	}
	if items, ok := schema["items"].(map[string]any); ok {
		facts = append(facts, schemaFacts(path+"[]", items)...)
	}
	values, _ := schema["enum"].([]any)
	for _, value := range values {
		facts = append(facts, fmt.Sprint(path, " may be ", value))
	}
	return facts
}

func TestMCPSchemasAreKept(t *testing.T) {
	text, err := os.ReadFile("../../internal/session/tools/tools.json")
	var tools []struct {
		Name        string
		InputSchema map[string]any
	}
	if err != nil || json.Unmarshal(text, &tools) != nil || len(tools) == 0 {
		t.Fatalf("cannot read the tools: %v", err)
	}
	var facts []string
	for _, tool := range tools {
		facts = append(facts, schemaFacts(tool.Name, tool.InputSchema)...)
	}
	compat.Check(t, "mcp.txt", facts)
}
