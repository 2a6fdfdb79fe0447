package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestWalkthroughIsQuoted keeps CONTRIBUTING.md to the commands and the output that its script checks.
func TestWalkthroughIsQuoted(t *testing.T) {
	page, err := os.ReadFile("../../CONTRIBUTING.md")
	if err != nil {
		t.Fatal(err)
	}
	script, err := txtar.ParseFile("testdata/walkthrough.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var quotes []string
	for line := range strings.Lines(string(script.Comment)) {
		if _, args, ok := strings.Cut(line, " mlirtest "); ok {
			quotes = append(quotes, "$ mlirtest "+args)
		}
	}
	for _, file := range script.Files {
		quotes = append(quotes, string(file.Data))
	}
	for _, quote := range quotes {
		if !strings.Contains(string(page), quote) {
			t.Errorf("CONTRIBUTING.md lacks:\n%s", quote)
		}
	}
}
