package miscompile

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/internal/comparison"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// genericInput returns a step's input in generic form.
func (c *check) genericInput(ctx context.Context, s *step) version {
	key := fmt.Sprintf("%q %q %q %s", s.program, s.flags, s.command.SplitMarker(), s.input)
	chunks, known := c.generic[key]
	if !known {
		chunks = c.printChunks(ctx, s, nil)
		c.generic[key] = chunks
	}
	return version{chunks, true}
}

// genericOutput returns a step's output in generic form.
func (c *check) genericOutput(ctx context.Context, s *step) version {
	return version{c.printChunks(ctx, s, s.passes), true}
}

// printChunks runs some passes on all of a step's input. A chunk that the tool rejects comes out empty.
func (c *check) printChunks(ctx context.Context, s *step, passes []comparison.Pass) [][]byte {
	var flags []string
	for _, a := range s.command.Arguments(nil) {
		// Expected errors must stay expected for the passes to go as they did.
		if a.Name == "split-input-file" || a.Name == "verify-diagnostics" && passes != nil {
			flags = append(flags, a.Words...)
		}
	}
	output, ok := c.print(ctx, s, s.input, passes, flags...)
	if chunks := s.split(output); len(chunks) == len(s.chunks) && (ok || hasCode(output)) {
		return chunks
	}
	if !ok || len(s.chunks) == 1 {
		return nil
	}
	// The tool does not mark where each chunk's output ends.
	chunks := make([][]byte, len(s.chunks))
	for i, chunk := range s.chunks {
		chunks[i], _ = c.print(ctx, s, chunk, passes)
	}
	return chunks
}

// print runs a step's tool on a text with passes and further flags. It returns the IR in generic form, and whether
// the tool succeeded.
func (c *check) print(ctx context.Context, s *step, text []byte, passes []comparison.Pass, flags ...string) (output []byte, ok bool) {
	dir, err := os.MkdirTemp(c.Scratch, "generic")
	if err != nil {
		return nil, false
	}
	defer func() { _ = os.RemoveAll(dir) }() // or else it goes with the whole scratch folder
	input, printed := filepath.Join(dir, "input.mlir"), filepath.Join(dir, "output.mlir")
	if os.WriteFile(input, text, 0o666) != nil {
		return nil, false
	}
	words := slices.Concat([]string{input, "--mlir-print-op-generic"}, s.flags, flags)
	for _, p := range passes {
		words = append(words, p.Flag())
	}
	// The standard output is best: a wrapper may work on it, and the file of -o is removed if any chunk
	// is rejected. But a pass may print there too.
	for _, sink := range []string{" > ", " -o "} {
		result := c.run(ctx, s, words, sink+python.ShellQuote(printed))
		if result.Stopped || outcome.Crashed(result.Status) {
			return nil, false
		}
		output, err = outcome.ReadAgain(printed)
		ok = err == nil && result.Status == 0
		if !ok || !slices.ContainsFunc(s.split(output), startsWithOtherText) {
			break
		}
	}
	return output, ok
}

// startsWithOtherText reports whether a chunk starts with anything but an alias or a generic operation.
func startsWithOtherText(chunk []byte) bool {
	for line := range codeLines(chunk) {
		return !bytes.ContainsAny(line[:1], `"#!`)
	}
	return false
}

// run runs a step's tool where the test did, with other arguments. The rest of the line is not quoted.
func (c *check) run(ctx context.Context, s *step, args []string, rest string) *shell.Result {
	var quoted []string
	for _, word := range slices.Concat(s.program, args) {
		quoted = append(quoted, python.ShellQuote(word))
	}
	ctx, cancel := c.limited(ctx)
	defer cancel()
	return shell.Run(ctx, []script.Command{{Text: strings.Join(quoted, " ") + rest}}, shell.Options{
		Dir: s.stage.Dir, Env: s.stage.Env, Resolve: c.resolve, Start: c.Warm.NewTest(nil).Start,
	})
}

// dialectsOf returns the dialects of a step's tool, or nil if it does not say.
func (c *check) dialectsOf(ctx context.Context, s *step) []string {
	for _, a := range s.command.Arguments(nil) {
		if a.Name == "load-dialect-plugin" || a.Name == "irdl-file" {
			return nil // this command has more than the tool's own
		}
	}
	ask := sync.OnceValue(func() []string {
		result := c.run(ctx, s, []string{"--show-dialects"}, "")
		if result.Status != 0 {
			return nil
		}
		_, list, found := strings.Cut(result.Lines[0].Pipelines[0].Stages[0].Stdout.String(), "Available Dialects:")
		if !found {
			return nil
		}
		return strings.Fields(strings.ReplaceAll(list, ",", " "))
	})
	answer, _ := c.dialects.LoadOrStore(fmt.Sprintf("%q %q", s.stage.Path, s.program), ask)
	return answer.(func() []string)()
}
