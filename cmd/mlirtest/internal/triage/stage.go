package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/internal/invocation"
)

// A stage is one tool with its arguments.
type stage struct {
	program []string // the tool, or "mlirtest" and the tool
	args    []arg
}

// An arg is a flag with its value, a pass, or the place of the input file.
type arg struct {
	kind    argKind
	words   []string     // as they were typed; none for inputArg and pipelineArg
	mention pass.Mention // for passArg and pipelineArg
}

type argKind int

const (
	flagArg     argKind = iota
	inputArg            // the input file
	passArg             // a pass given as a flag
	pipelineArg         // one pass of a --pass-pipeline
)

func (a arg) isPass() bool { return a.kind == passArg || a.kind == pipelineArg }

// flag returns the name of a flagArg, and "" for the other kinds.
func (a arg) flag() string {
	if a.kind != flagArg {
		return ""
	}
	name, _, _ := invocation.SplitFlag(a.words[0])
	return name
}

func (s stage) name() string { return invocation.BaseName(s.program[len(s.program)-1]) }

func (s stage) tool() invocation.Tool { return invocation.ToolAt(s.name()) }

func (s stage) printsIR() bool { return s.tool().MayPrintMLIR() }

// takesValue reports whether a flag of MLIR's tools may have its value in the next word.
func takesValue(flag string) bool {
	switch flag {
	case "o", "p", "pass-pipeline", "e", "entry-point-result", "shared-libs", "debug-only", "irdl-file",
		"load-pass-plugin", "load-dialect-plugin", "log-actions-to", "profile-actions-to", "output-split-marker",
		"mlir-print-ir-before", "mlir-print-ir-after", "mlir-print-ir-tree-dir", "mlir-generate-reproducer",
		"mlir-pass-pipeline-crash-reproducer", "mlir-elide-elementsattrs-if-larger", "verify-execution-seed":
		return true
	}
	return false
}

// isDriverFlag reports whether a flag belongs to every *-opt tool, and so names no pass.
func isDriverFlag(flag string) bool {
	return takesValue(flag) || isNoise(flag) || strings.HasPrefix(flag, "mlir-") || slices.Contains([]string{
		"allow-unregistered-dialect", "split-input-file", "verify-diagnostics", "verify-each", "verify-roundtrip",
		"verify-execution", "no-implicit-module", "run-reproducer",
	}, flag)
}

// isNoise reports whether a flag only logs, or only chooses where and how the output is stored.
func isNoise(flag string) bool {
	for _, prefix := range []string{
		"mlir-print-ir-", "mlir-timing", "mlir-pass-statistics", "mlir-pass-pipeline-", "mlir-elide-",
		"emit-bytecode", "remarks-output", "mlir-print-stacktrace",
	} {
		if strings.HasPrefix(flag, prefix) {
			return true
		}
	}
	return slices.Contains([]string{
		"o", "debug", "debug-only", "color", "dump-pass-pipeline", "log-actions-to", "profile-actions-to",
		"mlir-generate-reproducer", "mlir-pretty-debuginfo",
	}, flag)
}

// newStage sorts a tool's arguments. The one at index input, if any, is the input file.
func newStage(program, words []string, input int, isPass func(flag string) bool) (stage, error) {
	s := stage{program: program}
	for i := 0; i < len(words); i++ {
		a := arg{words: words[i : i+1]}
		name, value, hasValue := invocation.SplitFlag(words[i])
		if !hasValue && takesValue(name) && i+1 < len(words) {
			a.words, value = words[i:i+2], words[i+1]
			i++
		}
		switch {
		case i == input:
			a = arg{kind: inputArg}
		case words[i] == "-" && name == "" || isNoise(name):
			continue
		case name == "pass-pipeline" || name == "p":
			if err := s.addPipeline(value); err != nil {
				return s, err
			}
			continue
		case name != "" && s.printsIR() && !isDriverFlag(name) && isPass(name):
			a.kind, a.mention = passArg, pass.Mention{Name: name, Options: value}
		}
		s.args = append(s.args, a)
	}
	return s, nil
}

func (s *stage) addPipeline(text string) error {
	mentions, err := pass.Outline(strings.Join(strings.Fields(text), " "))
	if err != nil {
		return fmt.Errorf("cannot read the pipeline:\n%w", err)
	}
	for _, m := range mentions {
		s.args = append(s.args, arg{kind: pipelineArg, mention: m})
	}
	return nil
}

// words returns the stage's command line.
func (s stage) words(input string) []string {
	words := slices.Clone(s.program)
	var pipeline []pass.Mention
	for _, a := range s.args {
		switch a.kind {
		case inputArg:
			words = append(words, input)
		case pipelineArg:
			pipeline = append(pipeline, a.mention)
		default:
			words = append(words, a.words...)
		}
	}
	if pipeline != nil {
		words = append(words, "--pass-pipeline="+pass.Join(pipeline))
	}
	return words
}
