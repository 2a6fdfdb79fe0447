package lsp

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

func (s *server) completion(params *protocol.TextDocumentPositionParams) (items []protocol.CompletionItem, _ error) {
	now, _ := s.at(params.TextDocument.URI)
	if now == nil || now.analysis().script == nil {
		return nil, nil
	}
	end := now.offset(params.Position)
	line, column := now.Position(end)
	typed := string(now.Data[end-column+1 : end])
	before := strings.TrimRightFunc(typed, func(r rune) bool {
		return r < 128 && (ascii.IsAlnum(byte(r)) || strings.ContainsRune("-_.$", r))
	})
	word := now.between(end-len(typed)+len(before), end)
	words, kind := s.candidates(now.analysis(), line, before, typed[len(before):])
	for _, candidate := range words {
		items = append(items, protocol.CompletionItem{Label: candidate, Kind: &kind, TextEdit: protocol.TextEdit{Range: word, NewText: candidate}})
	}
	return items, nil
}

// candidates returns what could stand in place of a word, given the text before it on its line.
func (s *server) candidates(a *analysis, line int, before, word string) ([]string, protocol.CompletionItemKind) {
	mentions := func(keywords ...script.Keyword) bool {
		return slices.ContainsFunc(keywords, func(k script.Keyword) bool { return strings.Contains(before, string(k)) })
	}
	lastArgument := before[strings.LastIndexByte(before, ' ')+1:]
	switch {
	case mentions(script.Requires, script.Unsupported, script.XFail):
		return sortedOnce(a.test.Config.Features, a.test.Config.KnownFeatures), protocol.CompletionItemKindConstant
	case mentions(script.Run, script.Define) && strings.Contains(lastArgument, "check-prefix"):
		return a.writtenPrefixes(), protocol.CompletionItemKindConstant
	case mentions(script.Run, script.Define):
		return s.passWords(a, before, word), protocol.CompletionItemKindFunction
	case strings.HasSuffix(before, "[[") || strings.HasSuffix(before, "[[#"):
		return a.variablesBefore(line), protocol.CompletionItemKindVariable
	case strings.TrimSpace(before) != "" && strings.TrimSpace(before) == strings.TrimSpace(a.commentOpener()),
		strings.TrimSpace(before) == "" && a.commentOpener() == "":
		return a.keywords(), protocol.CompletionItemKindKeyword
	}
	return nil, 0
}

func sortedOnce(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

// keywords returns what a comment may start with.
func (a *analysis) keywords() []string {
	words := []string{"COM:"}
	for _, k := range []script.Keyword{script.Run, script.Requires, script.Unsupported, script.XFail, script.Define, script.Redefine} {
		words = append(words, string(k))
	}
	for _, prefix := range a.readers.Prefixes {
		for _, suffix := range []string{"", "-NEXT", "-SAME", "-NOT", "-DAG", "-LABEL", "-EMPTY", "-COUNT-2"} {
			words = append(words, prefix+suffix+":")
		}
	}
	if a.readers.Verifies {
		words = append(words, "expected-error", "expected-warning", "expected-remark", "expected-note")
	}
	return words
}

// writtenPrefixes returns the prefixes that commands read, and those of comments that look like directives.
func (a *analysis) writtenPrefixes() []string {
	opener, prefixes := []byte(strings.TrimSpace(a.commentOpener())), slices.Clone(a.readers.Prefixes)
	for line := range bytes.Lines(a.Data) {
		comment, isComment := bytes.CutPrefix(bytes.TrimSpace(line), opener)
		name, _, hasColon := strings.Cut(string(bytes.TrimSpace(comment)), ":")
		if !isComment || !hasColon || name == "" || name != strings.ToUpper(name) || strings.ContainsAny(name, " \t") {
			continue
		}
		prefix, _ := checklint.CutSuffix(name)
		prefixes = append(prefixes, prefix)
	}
	keywords := a.keywords()
	return slices.DeleteFunc(sortedOnce(prefixes), func(name string) bool {
		return slices.Contains(keywords, name+":") && !slices.Contains(a.readers.Prefixes, name)
	})
}

func (a *analysis) variablesBefore(line int) (names []string) {
	if a.directiveAt(line) == nil {
		return nil
	}
	for _, b := range a.bindings(nil) {
		if b.mention.Defines && b.mention.line <= line {
			names = append(names, b.mention.Name)
		}
	}
	return sortedOnce(names)
}

// passWords returns the passes of the test's tools, as flags or as parts of a --pass-pipeline.
func (s *server) passWords(a *analysis, before, word string) (words []string) {
	stage := before[strings.LastIndexByte(before, '|')+1:]
	dashes := word[:len(word)-len(strings.TrimLeft(word, "-"))]
	inPipeline := strings.Count(stage, "(") > strings.Count(stage, ")")
	if dashes == "" && !inPipeline || strings.Contains(stage, "FileCheck") {
		return nil
	}
	for _, name := range a.readers.Opts {
		for _, pass := range s.passesOf(name) {
			words = append(words, dashes+pass)
		}
	}
	return sortedOnce(words)
}

// passesOf returns the passes of a tool that a test has run, or else of our own tool of that name.
func (s *server) passesOf(name string) []string {
	s.mu.Lock()
	passes, known := s.passes[name]
	s.mu.Unlock()
	if ours := s.builtin(name); !known && ours != nil {
		return s.askForPasses(s.ctx, shell.Program{Func: ours}, tool.Call{Name: name})
	}
	return passes
}

func (s *server) builtin(name string) tool.Func {
	name = string(invocation.ToolAt(name))
	if own := s.tools.Own[name]; own != nil {
		return own
	}
	return s.tools.Compilers[name]
}

// learnPasses asks each *-opt program that a test has just run what passes it has.
func (s *server) learnPasses(ctx context.Context, result *outcome.Result) {
	if result.Shell == nil {
		return
	}
	asked := map[string]bool{}
	for _, line := range result.Shell.Lines {
		for _, pipeline := range line.Pipelines {
			for _, stage := range pipeline.Stages {
				if stage.Path == "" || !invocation.Command(stage.Args).Tool().IsOpt() || asked[stage.Args[0]] {
					continue
				}
				name := stage.Args[0]
				asked[name] = true
				passes := s.askForPasses(ctx, shell.Program{Path: stage.Path}, tool.Call{Name: name, Dir: stage.Dir, Env: stage.Env})
				s.mu.Lock()
				if ctx.Err() == nil {
					s.passes[name] = passes
				}
				s.mu.Unlock()
			}
		}
	}
}

// askForPasses reads a program's --help. One that has no such flag has no passes to offer.
func (s *server) askForPasses(ctx context.Context, program shell.Program, call tool.Call) []string {
	ctx, stop := context.WithTimeout(ctx, 10*time.Second)
	defer stop()
	var help strings.Builder
	call.Args, call.Stdin, call.Stdout, call.Stderr = []string{"--help"}, strings.NewReader(""), &help, io.Discard
	if program.Func != nil {
		shell.CallTool(ctx, program.Func, &call)
	} else {
		_, _ = shell.Exec(ctx, program.Path, call)
	}
	if passes := invocation.PassesInHelp(help.String()); passes != nil {
		return passes
	}
	// Our own tools list their passes among the other flags.
	flags := invocation.Command{call.Name}
	for line := range strings.Lines(help.String()) {
		if flag, ok := strings.CutPrefix(line, "  --"); ok {
			flags = append(flags, "--"+flag[:strings.IndexAny(flag+" ", "[= \n")])
		}
	}
	var passes []string
	for _, argument := range flags.Arguments(nil) {
		if argument.Role == invocation.Pass {
			passes = append(passes, argument.Name)
		}
	}
	return passes
}
