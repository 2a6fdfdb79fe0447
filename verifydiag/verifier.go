package verifydiag

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/internal/source"
)

// Options adjusts a [Verifier]. The zero value is --verify-diagnostics.
type Options struct {
	// OnlyExpected lets diagnostics that nothing expects pass in silence.
	OnlyExpected bool
	// ReadFile loads another file that a diagnostic points into, such as an included one, whose
	// expectations then count too. If it is nil or fails, that file expects nothing.
	ReadFile func(name string) ([]byte, error)
}

// Verifier matches diagnostics with the expectations of one input. It prints each mismatch in
// mlir-opt's words, to the writer of the call that finds it, so chunks that are compiled at the
// same time can each keep their own output. It is safe for concurrent use.
type Verifier struct {
	options Options

	mu         sync.Mutex
	files      map[string]*annotatedFile
	unplaced   []*candidate // the @unknown expectations of every file
	unexpected []Mismatch
}

type annotatedFile struct {
	source.File
	candidates []candidate
	byTarget   map[int][]*candidate
}

// A candidate is an expectation and whether it has been met.
type candidate struct {
	Expectation
	met bool
}

// Mismatch is a diagnostic that no expectation covers.
type Mismatch struct {
	Diagnostic
	// Near is an expectation that would have matched but for its severity, or nil.
	Near *Expectation
}

// Result is the outcome of a verification. Each list is ordered by file and position.
type Result struct {
	Met        []Expectation
	Unmet      []Expectation
	Malformed  []Expectation // those whose Err is set
	Unexpected []Mismatch    // always empty with [Options.OnlyExpected]
}

// OK reports whether the diagnostics were as expected.
func (r *Result) OK() bool {
	return len(r.Unmet)+len(r.Malformed)+len(r.Unexpected) == 0
}

// NewVerifier reads the expectations of the whole input, and reports the malformed ones on w.
// Diagnostics must give the same name as their File.
func NewVerifier(w io.Writer, name string, text []byte, options Options) *Verifier {
	v := &Verifier{options: options, files: map[string]*annotatedFile{}}
	v.add(w, name, text)
	return v
}

func (v *Verifier) add(w io.Writer, name string, text []byte) *annotatedFile {
	expectations := Parse(name, text)
	file := &annotatedFile{
		File:       source.File{Name: name, Data: text},
		candidates: make([]candidate, len(expectations)),
		byTarget:   make(map[int][]*candidate, len(expectations)),
	}
	v.files[name] = file
	for i, e := range expectations {
		c := &file.candidates[i]
		c.Expectation = e
		switch {
		case e.Err != nil:
			show(w, &file.File, e.Start, len(e.Text), Error, e.Err.Error())
		case e.Unknown():
			v.unplaced = append(v.unplaced, c)
		default:
			file.byTarget[e.Target] = append(file.byTarget[e.Target], c)
		}
	}
	return file
}

// file returns a file's expectations, loading them on first use.
func (v *Verifier) file(w io.Writer, name string) *annotatedFile {
	if file := v.files[name]; file != nil {
		return file
	}
	if v.options.ReadFile != nil {
		if text, err := v.options.ReadFile(name); err == nil {
			return v.add(w, name, text)
		}
	}
	return v.add(w, name, nil)
}

// Check records one diagnostic, and reports it on w if it is unexpected. The first expectation
// that matches is met, however many diagnostics have met it before.
func (v *Verifier) Check(w io.Writer, d Diagnostic) {
	v.mu.Lock()
	defer v.mu.Unlock()
	candidates := v.unplaced
	if d.File != "" {
		candidates = v.file(w, d.File).byTarget[d.Line]
	}
	var near *Expectation
	for _, c := range candidates {
		if !c.Matches(d.Message) {
			continue
		}
		if c.Severity == d.Severity {
			c.met = true
			return
		}
		near = &c.Expectation
	}
	if v.options.OnlyExpected {
		return
	}
	v.unexpected = append(v.unexpected, Mismatch{d, near})
	if near != nil {
		v.showExpectation(w, near, 0,
			fmt.Sprintf("'%s' diagnostic emitted when expecting a '%s'", d.Severity, near.Severity))
		return
	}
	v.showUnexpected(w, d)
}

// Finish reports the unmet expectations on w. Call it once, after the last diagnostic.
func (v *Verifier) Finish(w io.Writer) *Result {
	v.mu.Lock()
	defer v.mu.Unlock()
	result := &Result{Unexpected: slices.Clone(v.unexpected)}
	slices.SortFunc(result.Unexpected, func(a, b Mismatch) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column), cmp.Compare(a.Severity, b.Severity),
			strings.Compare(a.Message, b.Message), strings.Compare(a.Origin, b.Origin))
	})
	for _, name := range slices.Sorted(maps.Keys(v.files)) {
		for _, c := range v.files[name].candidates {
			switch {
			case c.Err != nil:
				result.Malformed = append(result.Malformed, c.Expectation)
			case c.met:
				result.Met = append(result.Met, c.Expectation)
			default:
				result.Unmet = append(result.Unmet, c.Expectation)
			}
		}
	}
	// mlir-opt prints the @unknown ones last.
	for _, unknown := range [...]bool{false, true} {
		for _, e := range result.Unmet {
			if e.Unknown() == unknown {
				v.showExpectation(w, &e, len(e.Text),
					"expected "+e.Severity.String()+` "`+e.Text+`" was not produced`)
			}
		}
	}
	return result
}
