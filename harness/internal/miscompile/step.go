package miscompile

import (
	"bytes"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/internal/comparison"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A step is a command of a test that ran passes, and succeeded.
type step struct {
	stage   *shell.Stage
	line    script.Pos
	program []string           // the tool, or mlirtest and the tool
	command invocation.Command // from the tool on
	passes  []comparison.Pass
	flags   []string // the others that bear on what it reads and does

	hasInput   bool
	input      []byte
	chunks     [][]byte
	testChunks []verifydiag.Chunk // the test's own, at the same marker; set when first needed
	output     []byte             // nil unless the record has all of it, in full
}

// newStep returns nil for any other command.
func newStep(stage *shell.Stage) *step {
	words := stage.Args
	if len(words) > 1 && invocation.ToolAt(words[0]) == "mlirtest" {
		words = words[1:]
	}
	s := &step{stage: stage, command: words}
	if !s.command.Tool().IsOpt() || stage.Negated || stage.Status != 0 {
		return nil
	}
	s.program = stage.Args[:len(stage.Args)-len(words)+1]
	input := s.inputIndex()
	for _, a := range s.command.Arguments(nil) {
		switch {
		case a.RunsPasses():
			s.passes = append(s.passes, comparison.Pass{Name: a.Name, Value: a.Value, IsPipeline: a.Role == invocation.Pipeline})
		case a.Index == input || a.Words[0] == "-":
		case a.Role == invocation.Operand && len(s.passes) > 0 && s.passes[len(s.passes)-1].Value == "":
			s.passes[len(s.passes)-1].Value = a.Words[0] // of a flag that only this tool has
		case !onlyConcernsText(a.Name):
			s.flags = append(s.flags, a.Words...)
		}
	}
	if len(s.passes) == 0 {
		return nil
	}
	return s
}

// onlyConcernsText reports whether a flag makes no difference to the IR that comes of a chunk.
func onlyConcernsText(flag string) bool {
	return invocation.OnlyLogsOrStores(flag) || strings.HasPrefix(flag, "mlir-print-") || strings.HasPrefix(flag, "verify-execution") ||
		slices.Contains([]string{"split-input-file", "output-split-marker", "verify-diagnostics", "verify-roundtrip"}, flag)
}

func (s *step) inputIndex() int {
	return s.command.Input(func(name string) bool {
		info, err := os.Stat(outcome.CallOf(s.stage).Path(name))
		return err == nil && !info.IsDir()
	})
}

// KeepInputs saves the files that a pipeline's steps have just read, before a later command replaces them.
func KeepInputs(result *outcome.Result, pipeline *shell.PipelineResult) {
	for i := range pipeline.Stages {
		stage := &pipeline.Stages[i]
		s := newStep(stage)
		if s == nil {
			continue
		}
		call, path := outcome.CallOf(stage), stage.StdinFile
		if index := s.inputIndex(); index >= 0 {
			path = call.Path(s.command[index])
		}
		var text []byte
		var err error
		switch {
		case path == "" && stage.Stdin.Truncated() || s.command.Output() != "" && call.Path(s.command.Output()) == path:
			continue
		case path == "":
			text, err = source.Decode(stage.Stdin.Bytes())
		default:
			text, err = outcome.ReadAgain(path)
		}
		if err != nil {
			continue
		}
		if result.PassInputs == nil {
			result.PassInputs = map[*shell.Stage][]byte{}
		}
		result.PassInputs[stage] = text
	}
}

// stepsOf returns the steps of a run, but for those that repeat an earlier one.
func stepsOf(ran *outcome.Result) (steps []*step) {
	for _, line := range ran.Shell.Lines {
		for _, pipeline := range line.Pipelines {
			for i := range pipeline.Stages {
				s := newStep(&pipeline.Stages[i])
				if s == nil {
					continue
				}
				s.line = line.Pos
				s.input, s.hasInput = ran.PassInputs[s.stage]
				s.chunks, s.output = splitAt(s.input, s.command.SplitMarker()), s.printed(pipeline.Stages[i+1:])
				if !slices.ContainsFunc(steps, s.repeats) {
					steps = append(steps, s)
				}
			}
		}
	}
	return steps
}

func (s *step) repeats(other *step) bool {
	return s.hasInput && bytes.Equal(s.input, other.input) && slices.Equal(s.program, other.program) &&
		slices.Equal(s.passes, other.passes) && slices.Equal(s.flags, other.flags) && slices.Equal(s.stage.Env, other.stage.Env)
}

// printed returns the step's standard output, if that is known and leaves out nothing of the IR.
func (s *step) printed(later []shell.Stage) []byte {
	output := &s.stage.Stdout
	if len(later) > 0 {
		output = &later[0].Stdin
	}
	elides := slices.ContainsFunc(s.command, func(word string) bool { return strings.Contains(word, "mlir-elide-") })
	skipsRegions := slices.ContainsFunc(s.command, func(word string) bool { return strings.Contains(word, "mlir-print-skip-regions") })
	if output.Truncated() || elides || skipsRegions || s.command.Output() != "" {
		return nil
	}
	return output.Bytes()
}

// split cuts what the step's tool prints into chunks.
func (s *step) split(output []byte) [][]byte {
	if s.command.SplitMarker() == "" {
		return [][]byte{output}
	}
	return splitAt(output, verifydiag.DefaultMarker)
}

func splitAt(text []byte, marker string) (chunks [][]byte) {
	for _, chunk := range verifydiag.Split(io.Discard, "", text, marker) {
		chunks = append(chunks, chunk.Text)
	}
	return chunks
}

// codeLines yields the lines of a text that are neither blank nor comments.
func codeLines(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for line := range bytes.Lines(text) {
			line = bytes.TrimSpace(line)
			if len(line) > 0 && !bytes.HasPrefix(line, []byte("//")) && !yield(line) {
				return
			}
		}
	}
}

func hasCode(text []byte) bool {
	for range codeLines(text) {
		return true
	}
	return false
}

// mayHaveFunctions reports whether a chunk names any symbol, or is bytecode.
func mayHaveFunctions(text []byte) bool {
	if bytes.HasPrefix(text, []byte("ML\xefR")) {
		return true
	}
	for line := range codeLines(text) {
		if bytes.ContainsRune(line, '@') || bytes.Contains(line, []byte("sym_name")) {
			return true
		}
	}
	return false
}
