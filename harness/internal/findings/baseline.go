// Package findings is what happens to the reports of lint and audit: a baseline hides the findings
// that a suite has accepted, and the rest are written for people, for programs or for code scanners.
package findings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/audit"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/source"
)

// baselineVersion is the format that is written. Users store these files, so every later release
// must read it, and a rule that this release does not know is kept as it is.
const baselineVersion = 1

// A Baseline is the findings that a suite has accepted for now.
type Baseline struct {
	path   string
	counts map[identity]int
}

// An identity names a finding by the text of its line, so that it survives when the line moves, is
// indented anew, or gets another ending.
type identity struct {
	File string    `json:"file"` // relative to the baseline's folder, with forward slashes
	Rule lint.Rule `json:"rule"`
	Text string    `json:"text"`
}

type baselineEntry struct {
	identity
	Count int `json:"count,omitempty"` // if more than one
}

// ReadBaseline reads a baseline. If mayBeNew is set, a missing file is an empty one.
func ReadBaseline(path string, mayBeNew bool) (*Baseline, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	b := &Baseline{path: filepath.Join(python.RealPath(filepath.Dir(absolute)), filepath.Base(absolute)), counts: map[identity]int{}}
	data, err := source.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && mayBeNew:
		return b, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: there is no such baseline; --update-baseline makes it", path)
	case err != nil:
		return nil, err
	}
	var stored struct {
		Version  int
		Findings []baselineEntry
	}
	err = json.Unmarshal(data, &stored)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: this is not a baseline: %w", path, lineBefore(data, syntax.Offset), err)
	}
	wrongType, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case stored.Version > baselineVersion:
		return nil, fmt.Errorf("%s: a baseline of version %d needs a newer mlirtest", path, stored.Version)
	case wrongType != nil && wrongType.Field != "":
		field := strings.ToLower(wrongType.Field[strings.LastIndexByte(wrongType.Field, '.')+1:])
		return nil, fmt.Errorf("%s:%d: this is not a baseline: %q cannot be this %s", path, lineBefore(data, wrongType.Offset), field, wrongType.Value)
	case err != nil || stored.Version < 1:
		return nil, fmt.Errorf(`%s: this is not a baseline, which has a "version" and a list of "findings"`, path)
	}
	for _, entry := range stored.Findings {
		b.counts[entry.identity] += max(entry.Count, 1)
	}
	return b, nil
}

// lineBefore returns the line of the last byte that the decoder has read.
func lineBefore(data []byte, offset int64) int {
	line, _ := (&source.File{Data: data}).Position(max(0, int(offset)-1))
	return line
}

func (b *Baseline) nameOf(r *audit.Report) string {
	relative, err := filepath.Rel(filepath.Dir(b.path), r.Path)
	if err != nil { // it is on another drive
		relative = r.Path
	}
	return strings.ToValidUTF8(filepath.ToSlash(relative), "\uFFFD")
}

// lineText returns a finding's line in the form that identifies it, which JSON leaves as it is.
func lineText(r *audit.Report, f lint.Finding) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(string(r.File.Line(f.Line)), "\uFFFD")), " ")
}

// A Scope says whether a rule was applied to a test, so that the lack of a finding means something.
type Scope func(*audit.Report, lint.Rule) bool

// inScope returns the baseline's entries that these reports can confirm or refute.
func (b *Baseline) inScope(reports []*audit.Report, applied Scope) map[identity]int {
	byName := map[string]*audit.Report{}
	for _, r := range reports {
		byName[b.nameOf(r)] = r
	}
	entries := maps.Clone(b.counts)
	maps.DeleteFunc(entries, func(id identity, _ int) bool { return byName[id.File] == nil || !applied(byName[id.File], id.Rule) })
	return entries
}

// Hide takes the accepted findings out of the reports. It returns how many there were, and how many
// others the baseline has that are gone from these tests.
func (b *Baseline) Hide(reports []*audit.Report, applied Scope) (hidden, gone int) {
	left := maps.Clone(b.counts)
	for _, r := range reports {
		name := b.nameOf(r)
		r.Findings = slices.DeleteFunc(r.Findings, func(f lint.Finding) bool {
			id := identity{name, f.Rule, lineText(r, f)}
			if left[id] == 0 {
				return false
			}
			left[id]--
			hidden++
			return true
		})
	}
	for id := range b.inScope(reports, applied) {
		gone += left[id]
	}
	return hidden, gone
}

// Update makes the baseline accept the reports' findings, and writes it. It keeps the entries of the
// tests and rules that were not looked at, unless their file is gone.
func (b *Baseline) Update(reports []*audit.Report, applied Scope) error {
	for id := range b.inScope(reports, applied) {
		delete(b.counts, id)
	}
	maps.DeleteFunc(b.counts, func(id identity, _ int) bool {
		file := filepath.FromSlash(id.File)
		if !filepath.IsAbs(file) {
			file = filepath.Join(filepath.Dir(b.path), file)
		}
		_, err := os.Stat(file)
		return errors.Is(err, fs.ErrNotExist)
	})
	found := map[identity]int{}
	for _, r := range reports {
		for _, f := range r.Findings {
			found[identity{b.nameOf(r), f.Rule, lineText(r, f)}]++
		}
	}
	for id, count := range found {
		b.counts[id] = max(b.counts[id], count)
	}
	return source.WriteFile(b.path, b.encode())
}

// encode gives each entry a line of its own, in order, so that changes are easy to review and merge.
func (b *Baseline) encode() []byte {
	ids := slices.SortedFunc(maps.Keys(b.counts), func(a, b identity) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Text, b.Text))
	})
	var lines [][]byte
	for _, id := range ids {
		entry := baselineEntry{identity: id}
		if b.counts[id] > 1 {
			entry.Count = b.counts[id]
		}
		lines = append(lines, append([]byte("\n  "), bytes.TrimSpace(marshal(entry, ""))...))
	}
	return fmt.Appendf(nil, "{\"version\": %d, \"findings\": [%s\n]}\n", baselineVersion, bytes.Join(lines, []byte(",")))
}

// marshal returns a value as JSON, with < and > left readable.
func marshal(value any, indent string) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // strings, numbers and their lists cannot fail
	return text.Bytes()
}
