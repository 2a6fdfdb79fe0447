package lsp

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

type object = map[string]any

// An editor is a client with one open file.
type editor struct {
	*testing.T
	server    *jsonrpc2.Conn
	received  chan *jsonrpc2.Request
	path, uri string
	text      text
	version   int
}

// open starts a server whose tools are these, writes a file in dir, and opens it.
func open(t *testing.T, dir, contents string, options object, tools map[string]tool.Func) *editor {
	path := filepath.Join(dir, "a tést.txt")
	testenv.Check(t, os.WriteFile(path, []byte(contents), 0o666))
	e := &editor{T: t, received: make(chan *jsonrpc2.Request, 100), path: path, uri: uriOf(path), text: newText([]byte(contents))}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	status := make(chan int)
	go func() {
		status <- Main(context.Background(), programs.Tools{Own: tools}, &tool.Call{Stdin: serverIn, Stdout: serverOut, Stderr: os.Stderr})
	}()
	receive := func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		e.received <- request
		return object{"applied": true}, nil
	}
	stream := jsonrpc2.NewBufferedStream(streams{clientIn, clientOut}, jsonrpc2.VSCodeObjectCodec{})
	e.server = jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.AsyncHandler(jsonrpc2.HandlerWithError(receive)))
	t.Cleanup(func() {
		testenv.Check(t, e.server.Call(context.Background(), "shutdown", nil, nil))
		testenv.Check(t, e.server.Notify(context.Background(), "exit", nil))
		if got := <-status; got != 0 {
			t.Errorf("the server's exit status is %d", got)
		}
	})
	capabilities := object{"window": object{"showDocument": object{"support": true}}}
	e.call("initialize", object{"rootUri": uriOf(dir), "initializationOptions": options, "capabilities": capabilities}, nil)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "text": contents}})
	return e
}

func (e *editor) call(method string, params, result any) {
	e.Helper()
	testenv.Check(e.T, e.server.Call(e.Context(), method, params, result))
}

func (e *editor) notify(method string, params any) {
	testenv.Check(e.T, e.server.Notify(e.Context(), method, params))
}

func (e *editor) document() object { return object{"textDocument": object{"uri": e.uri}} }

// at returns the parameters for the place that a "^" marks in a piece of the text.
func (e *editor) at(marked string) object {
	e.Helper()
	before, after, _ := strings.Cut(marked, "^")
	offset := strings.Index(string(e.text.Data), before+after)
	if offset < 0 {
		e.Fatalf("the text has no %q", marked)
	}
	params, position := e.document(), e.text.position(offset+len(before))
	params["position"], params["range"] = position, protocol.Range{Start: position, End: position}
	return params
}

// apply makes edits, and tells the server.
func (e *editor) apply(edits ...protocol.TextEdit) {
	for _, edit := range slices.Backward(edits) {
		start, end := e.text.offset(edit.Range.Start), e.text.offset(edit.Range.End)
		e.text = newText(slices.Concat(e.text.Data[:start], []byte(edit.NewText), e.text.Data[end:]))
		e.version++
		e.notify("textDocument/didChange", object{
			"textDocument":   object{"uri": e.uri, "version": e.version},
			"contentChanges": []object{{"range": edit.Range, "text": edit.NewText}},
		})
	}
}

func (e *editor) replace(old, text string) {
	start := strings.Index(string(e.text.Data), old)
	e.apply(protocol.TextEdit{Range: e.text.between(start, start+len(old)), NewText: text})
}

func (e *editor) execute(command string, line int) {
	e.call("workspace/executeCommand", object{"command": command, "arguments": []any{e.uri, line}}, nil)
}

// await returns the parameters of the next message with this method that contain a text.
func await[Params any](e *editor, method, containing string) (params Params) {
	e.Helper()
	var passed []string
	for {
		select {
		case request := <-e.received:
			if request.Method == method && strings.Contains(string(*request.Params), containing) {
				testenv.Check(e.T, json.Unmarshal(*request.Params, &params))
				return params
			}
			passed = append(passed, request.Method+" "+string(*request.Params))
		case <-time.After(6 * time.Second):
			e.Fatalf("no %s with %q came, only:\n%s", method, containing, strings.Join(passed, "\n"))
		}
	}
}

type shownDiagnostic struct {
	Range   protocol.Range
	Message string
}

func (e *editor) diagnostics(containing string) []shownDiagnostic {
	e.Helper()
	return await[struct{ Diagnostics []shownDiagnostic }](e, "textDocument/publishDiagnostics", containing).Diagnostics
}

type changes struct {
	Changes map[string][]protocol.TextEdit
}

func (e *editor) acceptEdit() {
	e.Helper()
	e.apply(await[struct{ Edit changes }](e, "workspace/applyEdit", "").Edit.Changes[e.uri]...)
}

func (e *editor) hover(marked string) string {
	e.Helper()
	var reply struct{ Contents struct{ Value string } }
	e.call("textDocument/hover", e.at(marked), &reply)
	return reply.Contents.Value
}

func (e *editor) wantText(want string) {
	e.Helper()
	if got := string(e.text.Data); got != want {
		e.Errorf("the text is:\n%s\nwant:\n%s", got, want)
	}
}

func (e *editor) wantIn(got string, wants ...string) {
	e.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			e.Errorf("%q is not in:\n%s", want, got)
		}
	}
}
