// Package lsp is a language server for test files. It answers only about RUN lines, FileCheck's
// directives and expected-* comments, so it shares a file with the server of the file's own language.
//
// RUN lines and lit configs are code. Nothing here runs either until the user asks for a run, or
// has turned on runs at each save in the editor's own settings.
package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
)

// serverName starts the names of our commands, and is the source of our diagnostics.
const serverName = "mlirtest"

const usage = `Usage: mlirtest lsp

A language server for test files, on standard input and output. An editor starts it.
`

type server struct {
	ctx     context.Context // ends with the session
	tools   programs.Tools
	client  *jsonrpc2.Conn
	scratch string // for drafts and outputs
	work    sync.WaitGroup

	mu               sync.Mutex
	root             string // of the workspace
	settings         settings
	canShowDocuments bool
	documents        map[string]*document // by URI
	passes           map[string][]string  // of each *-opt tool that has been asked, by its name in RUN lines
	isShutDown       bool
}

// Main serves one editor on the call's standard streams, and returns the exit status.
func Main(ctx context.Context, tools programs.Tools, call *tool.Call) int {
	for _, arg := range call.Args {
		switch arg {
		case "--stdio": // which some clients add
		case "--help", "-h":
			_, _ = io.WriteString(call.Stdout, usage)
			return 0
		default:
			_, _ = fmt.Fprintf(call.Stderr, "%s: error: unknown argument '%s'\n%s", call.Name, arg, usage)
			return 2
		}
	}
	scratch, err := os.MkdirTemp("", "mlirtest-lsp-")
	if err != nil {
		_, _ = fmt.Fprintf(call.Stderr, "%s: error: %v\n", call.Name, err)
		return 2
	}
	defer func() { _ = os.RemoveAll(scratch) }() // the session is over, so there is nobody to tell

	ctx, stop := context.WithCancel(ctx)
	s := &server{
		ctx: ctx, tools: tools, scratch: scratch, root: call.Path("."),
		documents: map[string]*document{}, passes: map[string][]string{},
	}
	stream := jsonrpc2.NewBufferedStream(streams{call.Stdin, call.Stdout}, jsonrpc2.VSCodeObjectCodec{})
	connection := jsonrpc2.NewConn(ctx, stream, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	select {
	case <-connection.DisconnectNotify():
	case <-ctx.Done():
	}
	stop()
	s.work.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isShutDown {
		return 1 // as the protocol asks
	}
	return 0
}

type streams struct {
	io.Reader
	io.Writer
}

func (streams) Close() error { return nil }

// handle answers one message. Messages are handled in order, so whatever takes long goes to the background.
func (s *server) handle(_ context.Context, client *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	switch request.Method {
	case "initialize":
		s.client = client
		return answer(request, s.initialize)
	case "shutdown":
		s.mu.Lock()
		defer s.mu.Unlock()
		s.isShutDown = true
		return nil, nil
	case "exit":
		return nil, client.Close()
	}
	if s.client == nil {
		const serverNotInitialized = -32002
		return nil, &jsonrpc2.Error{Code: serverNotInitialized, Message: "the first request must be initialize"}
	}
	switch request.Method {
	case "workspace/didChangeConfiguration":
		return notice(request, s.didChangeConfiguration)
	case "textDocument/didOpen":
		return notice(request, s.didOpen)
	case "textDocument/didChange":
		return notice(request, s.didChange)
	case "textDocument/didSave":
		return notice(request, s.didSave)
	case "textDocument/didClose":
		return notice(request, s.didClose)
	case "textDocument/hover":
		return answer(request, s.hover)
	case "textDocument/completion":
		return answer(request, s.completion)
	case "textDocument/definition":
		return answer(request, s.definition)
	case "textDocument/references":
		return answer(request, s.references)
	case "textDocument/prepareRename":
		return answer(request, s.prepareRename)
	case "textDocument/rename":
		return answer(request, s.rename)
	case "textDocument/codeLens":
		return answer(request, s.codeLenses)
	case "textDocument/codeAction":
		return answer(request, s.codeActions)
	case "workspace/executeCommand":
		return answer(request, s.executeCommand)
	}
	if request.Notif {
		return nil, nil
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: request.Method + " is not supported"}
}

// answer decodes a request's parameters for its handler.
func answer[Params, Result any](request *jsonrpc2.Request, handler func(*Params) (Result, error)) (any, error) {
	var params Params
	if request.Params != nil {
		if err := json.Unmarshal(*request.Params, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	return handler(&params)
}

// notice is answer for a notification.
func notice[Params any](request *jsonrpc2.Request, handler func(*Params)) (any, error) {
	return answer(request, func(params *Params) (any, error) {
		handler(params)
		return nil, nil
	})
}

type initializeParams struct {
	RootURI               string
	InitializationOptions settings
	Capabilities          struct {
		Window struct{ ShowDocument struct{ Support bool } }
	}
}

func (s *server) initialize(params *initializeParams) (*protocol.InitializeResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if root, ok := pathOf(params.RootURI); ok {
		s.root = root
	}
	s.settings = params.InitializationOptions
	s.canShowDocuments = params.Capabilities.Window.ShowDocument.Support
	return &protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: serverName},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true,
			},
			HoverProvider:          true,
			CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{"-", "["}},
			DefinitionProvider:     true,
			ReferencesProvider:     true,
			RenameProvider:         protocol.RenameOptions{PrepareProvider: new(true)},
			CodeLensProvider:       &protocol.CodeLensOptions{},
			CodeActionProvider:     true,
			ExecuteCommandProvider: &protocol.ExecuteCommandOptions{Commands: commandNames[:]},
		},
	}, nil
}

// notify sends a notification. It can only fail if the editor has gone, which ends the session.
func (s *server) notify(method string, params any) { _ = s.client.Notify(s.ctx, method, params) }

// say shows the user a message.
func (s *server) say(kind protocol.MessageType, format string, args ...any) {
	s.notify("window/showMessage", protocol.ShowMessageParams{Type: kind, Message: fmt.Sprintf(format, args...)})
}
