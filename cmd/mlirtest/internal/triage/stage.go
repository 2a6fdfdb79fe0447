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

// newStage sorts a tool's arguments. The one at index input, if any, is the input file.
func newStage(program, words []string, input int, isPass func(flag string) bool) (stage, error) {
	s := stage{program: program}
	for _, a := range append(invocation.Command{s.name()}, words...).Arguments(isPass) {
		switch {
		case a.Role == invocation.Operand && a.Index-1 == input:
			s.args = append(s.args, arg{kind: inputArg})
		case a.Words[0] == "-" || invocation.OnlyLogsOrStores(a.Name):
		case a.Role == invocation.Pipeline && s.tool() != "opt": // whose pipelines have another syntax
			if err := s.addPipeline(a.Value); err != nil {
				return s, err
			}
		case a.Role == invocation.Pass && s.printsIR():
			s.args = append(s.args, arg{kind: passArg, words: a.Words, mention: pass.Mention{Name: a.Name, Options: a.Value}})
		default:
			s.args = append(s.args, arg{words: a.Words})
		}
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
