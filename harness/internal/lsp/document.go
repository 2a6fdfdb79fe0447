package lsp

import (
	"context"
	"slices"
	"sync"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/harness/internal/config"
)

// typingPause is how long a document must rest before its findings are worked out again.
const typingPause = 100 * time.Millisecond

// A document is a file that is open in the editor. The server's lock guards its fields.
type document struct {
	uri, path string
	now       *snapshot
	test      *config.Test // with its suite's configuration, as far as that is known
	lastRun   *testRun     // nil before the first
	stopRun   context.CancelFunc
	publisher *time.Timer
}

// A snapshot is a document at one moment. It does not change.
type snapshot struct {
	text
	uri      string
	version  int32
	analysis func() *analysis // which is worked out on first use
}

func (d *document) setText(t text, version int32) {
	test := d.test
	d.now = &snapshot{text: t, uri: d.uri, version: version, analysis: sync.OnceValue(func() *analysis { return analyze(test, t) })}
}

// at returns the latest text of a document, or nil, and what its last run showed, or nil.
func (s *server) at(uri string) (*snapshot, *testRun) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.documents[uri]; d != nil {
		return d.now, d.lastRun
	}
	return nil, nil
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	path, ok := pathOf(item.URI)
	if !ok {
		return
	}
	d := &document{uri: item.URI, path: path, test: config.Describe(s.ctx, path, s.scratch), stopRun: func() {}}
	d.setText(newText([]byte(item.Text)), item.Version)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forget(d.uri)
	s.documents[d.uri] = d
	d.publisher = time.AfterFunc(0, func() { s.publish(d.uri) })
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return
	}
	t := d.now.text
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			t = newText([]byte(change.Text))
		case protocol.TextDocumentContentChangeEvent:
			start, end := t.offset(change.Range.Start), t.offset(change.Range.End)
			t = newText(slices.Concat(t.Data[:start], []byte(change.Text), t.Data[max(start, end):]))
		}
	}
	d.setText(t, params.TextDocument.Version)
	d.publisher.Reset(typingPause)
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	s.mu.Lock()
	runs := s.settings.RunOnSave
	s.mu.Unlock()
	if now, _ := s.at(params.TextDocument.URI); runs && now != nil && now.analysis().isTest() {
		s.start(now, wholeTest, nil)
	}
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forget(params.TextDocument.URI)
	s.notify("textDocument/publishDiagnostics",
		protocol.PublishDiagnosticsParams{URI: params.TextDocument.URI, Diagnostics: []protocol.Diagnostic{}})
}

// forget ends all work on a document. The caller holds the lock.
func (s *server) forget(uri string) {
	if d := s.documents[uri]; d != nil {
		d.stopRun()
		d.publisher.Stop()
		delete(s.documents, uri)
	}
}

// publish sends a document's findings, and those failures of its last run whose lines have not changed.
func (s *server) publish(uri string) {
	now, ran := s.at(uri)
	if now == nil {
		return
	}
	diagnostics := []protocol.Diagnostic{}
	for _, p := range now.analysis().problems {
		diagnostics = append(diagnostics, p.Diagnostic)
	}
	if ran != nil {
		diagnostics = append(diagnostics, ran.failuresIn(now)...)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.documents[uri]; d != nil && d.now == now && d.lastRun == ran { // or else newer ones are on their way
		s.notify("textDocument/publishDiagnostics",
			protocol.PublishDiagnosticsParams{URI: uri, Version: new(uint32(now.version)), Diagnostics: diagnostics})
	}
}

func diagnostic(where protocol.Range, severity protocol.DiagnosticSeverity, message string) protocol.Diagnostic {
	return protocol.Diagnostic{Range: where, Severity: &severity, Source: new(serverName), Message: message}
}
