package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// The commands. Each takes a document's URI, and a line of it counted from 1.
const (
	runTest       = serverName + ".runTest"
	runChunk      = serverName + ".runChunk"
	showOutput    = serverName + ".showOutput"
	updateChecks  = serverName + ".updateChecks"
	expectOnLine  = serverName + ".expectDiagnostics"
	runChunkTitle = "Run this chunk"
)

var commandNames = [...]string{runTest, runChunk, showOutput, updateChecks, expectOnLine}

func command(title, name, uri string, line int) *protocol.Command {
	return &protocol.Command{Title: title, Command: name, Arguments: []any{uri, line}}
}

// testCommands returns the commands that apply to a whole test.
func testCommands(uri string) []*protocol.Command {
	return []*protocol.Command{
		command("Run this test", runTest, uri, 1),
		command("Show the output", showOutput, uri, 1),
		command("Update the checks", updateChecks, uri, 1),
	}
}

func (s *server) codeLenses(params *protocol.CodeLensParams) (lenses []protocol.CodeLens, _ error) {
	now, _ := s.at(params.TextDocument.URI)
	if now == nil || !now.analysis().isTest() {
		return nil, nil
	}
	a := now.analysis()
	for _, c := range testCommands(now.uri) {
		lenses = append(lenses, protocol.CodeLens{Range: now.span(a.commands[0].Line, 1, 0), Command: c})
	}
	for _, chunk := range a.chunks() {
		lenses = append(lenses, protocol.CodeLens{Range: now.span(chunk.Line, 1, 0), Command: command(runChunkTitle, runChunk, now.uri, chunk.Line)})
	}
	return lenses, nil
}

// actionParams leaves out the diagnostics that an editor sends along, which may be another server's.
type actionParams struct {
	TextDocument protocol.TextDocumentIdentifier
	Range        protocol.Range
	Context      struct{ Only []string }
}

func (s *server) codeActions(params *actionParams) (actions []protocol.CodeAction, _ error) {
	now, ran := s.at(params.TextDocument.URI)
	if now == nil {
		return nil, nil
	}
	a, line := now.analysis(), int(params.Range.Start.Line)+1
	quickFix := new(protocol.CodeActionKindQuickFix)
	for _, p := range a.problems {
		if p.Range.Start.Line < params.Range.Start.Line || p.Range.Start.Line > params.Range.End.Line {
			continue
		}
		for _, f := range p.fixes {
			actions = append(actions, protocol.CodeAction{
				Title: f.title, Kind: quickFix, Diagnostics: []protocol.Diagnostic{p.Diagnostic},
				Edit: &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{now.uri: f.edits}},
			})
		}
	}
	if !a.isTest() {
		return actions, nil
	}
	isThisLine := func(d protocol.Diagnostic) bool { return d.Range.Start.Line == params.Range.Start.Line }
	failsHere := ran != nil && slices.ContainsFunc(ran.failuresIn(now), isThisLine)
	isOurs := a.commandAt(line) != nil || a.directiveAt(line) != nil
	var commands []*protocol.Command
	if a.readers.Verifies && !isOurs {
		commands = append(commands, command("Add the expected-error for this line", expectOnLine, now.uri, line))
	}
	if a.chunks() != nil {
		commands = append(commands, command(runChunkTitle, runChunk, now.uri, line))
	}
	for _, c := range append(commands, testCommands(now.uri)...) {
		action := protocol.CodeAction{Title: c.Title, Kind: new(protocol.CodeActionKindSource), Command: c}
		if failsHere && (c.Command == expectOnLine || c.Command == updateChecks && isOurs) {
			action.Kind = quickFix
		}
		actions = append(actions, action)
	}
	if only := params.Context.Only; len(only) > 0 {
		actions = slices.DeleteFunc(actions, func(action protocol.CodeAction) bool { return !slices.Contains(only, *action.Kind) })
	}
	return actions, nil
}

type commandParams struct {
	Command   string
	Arguments [2]json.RawMessage
}

// executeCommand starts a command. Its outcome reaches the editor later, as diagnostics, edits and messages.
func (s *server) executeCommand(params *commandParams) (any, error) {
	var uri string
	var line int
	if json.Unmarshal(params.Arguments[0], &uri) != nil || json.Unmarshal(params.Arguments[1], &line) != nil {
		return nil, fmt.Errorf("%s takes a document's URI and a line", params.Command)
	}
	now, _ := s.at(uri)
	if now == nil || !now.analysis().isTest() {
		return nil, fmt.Errorf("%s is not open, or has no RUN line", uri)
	}
	switch params.Command {
	case runTest:
		s.start(now, wholeTest, s.sayVerdict)
	case runChunk:
		s.start(now, max(line, 1), s.sayVerdict)
	case showOutput:
		s.start(now, wholeTest, s.showOutput)
	case updateChecks:
		s.start(now, wholeTest, s.updateChecks)
	case expectOnLine:
		s.start(now, wholeTest, func(ctx context.Context, r *finishedRun) error { return s.expectDiagnostics(ctx, r, line) })
	default:
		return nil, fmt.Errorf("there is no command %s", params.Command)
	}
	return nil, nil
}

func (r *finishedRun) name() string { return filepath.Base(r.result.Test.SourcePath()) }

func (s *server) sayVerdict(_ context.Context, r *finishedRun) error {
	kind := protocol.MessageTypeInfo
	if r.verdict.Failure {
		kind = protocol.MessageTypeWarning
	}
	s.say(kind, "%s: %s", r.verdict.Name, r.name())
	return nil
}

func (s *server) showOutput(ctx context.Context, r *finishedRun) error {
	file := filepath.Join(s.scratch, r.name()+".output")
	if err := os.WriteFile(file, []byte(r.output), 0o600); err != nil {
		return err
	}
	if !s.canShowDocuments {
		s.say(protocol.MessageTypeInfo, "the output is in %s", file)
		return nil
	}
	return s.client.Call(ctx, "window/showDocument", protocol.ShowDocumentParams{URI: uriOf(file), TakeFocus: new(true)}, new(any))
}

func (s *server) updateChecks(ctx context.Context, r *finishedRun) error {
	if !r.verdict.Failure {
		s.say(protocol.MessageTypeInfo, "%s: %s, so there is nothing to update", r.verdict.Name, r.name())
		return nil
	}
	changes, err := r.suite.Propose(ctx, r.result)
	if err != nil {
		return fmt.Errorf("not updated: %w", err)
	}
	if len(changes) == 0 {
		return errors.New("not updated: what fails is not a check")
	}
	edits := map[string][]protocol.TextEdit{}
	for _, c := range changes {
		uri := uriOf(c.Path)
		if c.Path == r.result.Test.SourcePath() {
			uri = r.of.uri
		}
		edits[uri] = []protocol.TextEdit{newText(c.Old).editTo(c.New)}
	}
	return s.apply(ctx, r.of, "Update the checks", edits)
}

// expectDiagnostics writes the expectations for what the tools said of one line.
func (s *server) expectDiagnostics(ctx context.Context, r *finishedRun, line int) error {
	var onLine verifydiag.Result
	if stage := r.result.Culprit(); stage != nil {
		if all := r.result.Mismatches(stage); all != nil {
			onLine.Unexpected = slices.DeleteFunc(all.Unexpected, func(m verifydiag.Mismatch) bool { return m.Line != line })
			onLine.Unmet = slices.DeleteFunc(all.Unmet, func(e verifydiag.Expectation) bool { return e.Target != line })
			onLine.Met = all.Met
		}
	}
	if len(onLine.Unexpected) == 0 {
		s.say(protocol.MessageTypeInfo, "line %d of %s has no diagnostic that is not expected", line, r.name())
		return nil
	}
	test := edit.Test{Text: r.of.Data, Path: r.result.Test.SourcePath(), Dirs: []string{r.result.Test.Suite.SourceRoot}}
	mended, err := edit.Diagnostics(test, []*verifydiag.Result{&onLine}, r.of.analysis().readers.Prefixes)
	if err != nil {
		return err
	}
	return s.apply(ctx, r.of, "Add the expected-error", map[string][]protocol.TextEdit{r.of.uri: {r.of.editTo(mended)}})
}

// apply asks the editor to make edits that were worked out for a snapshot.
func (s *server) apply(ctx context.Context, of *snapshot, label string, edits map[string][]protocol.TextEdit) error {
	if now, _ := s.at(of.uri); now == nil || now.version != of.version {
		return errors.New("not updated: the text changed while the test ran")
	}
	var reply protocol.ApplyWorkspaceEditResponse
	request := protocol.ApplyWorkspaceEditParams{Label: &label, Edit: protocol.WorkspaceEdit{Changes: edits}}
	if err := s.client.Call(ctx, "workspace/applyEdit", request, &reply); err != nil {
		return err
	}
	if !reply.Applied {
		return errors.New("the editor refused the edit")
	}
	return nil
}
