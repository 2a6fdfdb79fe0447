package verifydiag

import (
	"strconv"
	"strings"
)

// ReadReport recovers the outcome of a verification from what a tool printed, so it works with
// mlir-opt itself. The tool read text, under any name for which isInput is true. In the result,
// that input is called name, Met is left empty, and each message is cut to its first line.
func ReadReport(report, name string, text []byte, isInput func(name string) bool) *Result {
	expectations := Parse(name, text)
	byLine := map[int]*Expectation{}
	for i := range expectations {
		byLine[expectations[i].Line] = &expectations[i]
	}
	result := new(Result)
	for line := range strings.Lines(report) {
		d, ok := ReadDiagnostic(line)
		if !ok || d.Severity != Error {
			continue
		}
		if d.File != "" && isInput(d.File) {
			d.File = name
		}
		var near *Expectation
		if d.File == name {
			near = byLine[d.Line]
		}
		if unmet, ok := strings.CutSuffix(d.Message, `" was not produced`); ok {
			if d.File == "" {
				near = findUnknown(expectations, unmet)
			}
			if near != nil {
				result.Unmet = append(result.Unmet, *near)
			}
		} else if m, ok := readMismatch(d, near); ok {
			result.Unexpected = append(result.Unexpected, m)
		}
	}
	return result
}

func findUnknown(expectations []Expectation, unmet string) *Expectation {
	for i, e := range expectations {
		if e.Unknown() && unmet == "expected "+e.Severity.String()+` "`+e.Text {
			return &expectations[i]
		}
	}
	return nil
}

// readMismatch unwraps a complaint about a diagnostic. Here is the expectation on its line, if any.
func readMismatch(d Diagnostic, here *Expectation) (Mismatch, bool) {
	for severity := Error; severity <= Note; severity++ {
		origin, message, found := strings.Cut(d.Message, "unexpected "+severity.String()+": ")
		switch {
		case found && (origin == "" || d.File == "" && strings.HasPrefix(origin, "loc(")):
			d.Severity, d.Message, d.Origin = severity, message, strings.TrimSuffix(origin, ": ")
			return Mismatch{Diagnostic: d}, true
		case here != nil && strings.HasPrefix(d.Message, "'"+severity.String()+"' diagnostic emitted when expecting"):
			return Mismatch{Diagnostic{Severity: severity, File: d.File, Line: here.Target, Message: here.Text}, here}, true
		}
	}
	return Mismatch{}, false
}

// ReadDiagnostic parses a line such as "a.mlir:2:4: error: text".
func ReadDiagnostic(line string) (d Diagnostic, ok bool) {
	line = strings.TrimRight(line, "\r\n")
	place := line
	for severity := Error; severity <= Note; severity++ {
		if before, message, found := strings.Cut(line, ": "+severity.String()+": "); found && len(before) < len(place) {
			place, d.Severity, d.Message, ok = before, severity, message, true
		}
	}
	if !ok || place == noPosition {
		return d, ok
	}
	place, d.Column, _ = cutNumber(place)
	d.File, d.Line, ok = cutNumber(place)
	// Before LLVM 21, the lines of a split file were counted from the start of each chunk.
	if chunk, split := strings.CutPrefix(d.File, "within split at "); split {
		file, start, _ := cutNumber(strings.TrimSuffix(chunk, " offset "))
		d.File, d.Line = file, start+d.Line-1
	}
	return d, ok
}

func cutNumber(place string) (rest string, n int, ok bool) {
	colon := strings.LastIndexByte(place, ':')
	n, err := strconv.Atoi(place[colon+1:])
	if colon < 0 || err != nil {
		return place, 0, false
	}
	return place[:colon], n, true
}
