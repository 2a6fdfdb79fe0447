package verifydiag

import "github.com/mlirtest/mlirtest/internal/source"

// Severity is the kind of a diagnostic.
type Severity uint8

// The severities that an expectation can name.
const (
	Error   = Severity(source.Error)
	Warning = Severity(source.Warning)
	Remark  = Severity(source.Remark)
	Note    = Severity(source.Note)
)

// String returns the severity as it is spelled after "expected-".
func (s Severity) String() string { return source.Severity(s).String() }

// Diagnostic is one message from a compiler. A note attached to another message is a
// Diagnostic of its own.
type Diagnostic struct {
	Severity Severity
	File     string // empty if the diagnostic has no position, which @unknown expects
	Line     int    // in the whole file, from 1
	Column   int    // in bytes, from 1; 0 if not known
	Origin   string // shown in place of a position when File is empty, such as loc("name")
	Message  string
}
