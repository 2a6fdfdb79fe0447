package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pmezard/go-difflib/difflib"
)

// diffWindow bounds the lines given to difflib, whose time is quadratic.
const diffWindow = 2000

// hunks prints the differences between two lists of lines. It does not use difflib's own
// printers, because they cannot number a window of a larger file.
type hunks struct {
	a, b    []string
	skipped int // equal lines that were dropped from the start of both
	out     *strings.Builder
}

// UnifiedDiff returns what `diff -u` prints for two texts with these names.
func UnifiedDiff(leftName, left, rightName, right string) string {
	if left == right {
		return ""
	}
	h := hunks{a: slices.Collect(strings.Lines(left)), b: slices.Collect(strings.Lines(right)), out: new(strings.Builder)}
	h.write(leftName, rightName, 3, true)
	return h.out.String()
}

func (h *hunks) write(left, right string, context int, unified bool) {
	partial := h.narrow(context)
	writeGroup, header := h.contextGroup, "*** %s\n--- %s\n"
	if unified {
		writeGroup, header = h.unifiedGroup, "--- %s\n+++ %s\n"
	}
	fmt.Fprintf(h.out, header, left, right)
	for _, group := range difflib.NewMatcher(h.a, h.b).GetGroupedOpCodes(context) {
		writeGroup(group)
	}
	if partial {
		fmt.Fprintf(h.out, "... compared only %d lines from the first difference\n", diffWindow)
	}
}

// narrow cuts long files to a window around their first difference, and reports whether any
// difference may lie past it.
func (h *hunks) narrow(context int) bool {
	if max(len(h.a), len(h.b)) <= diffWindow {
		return false
	}
	shorter := min(len(h.a), len(h.b))
	head, tail := 0, 0
	for head < shorter && h.a[head] == h.b[head] {
		head++
	}
	for head+tail < shorter && h.a[len(h.a)-1-tail] == h.b[len(h.b)-1-tail] {
		tail++
	}
	h.skipped, tail = max(0, head-context), max(0, tail-context)
	endA, endB := len(h.a)-tail, len(h.b)-tail
	h.a, h.b = h.a[h.skipped:min(endA, head+diffWindow)], h.b[h.skipped:min(endB, head+diffWindow)]
	return max(endA, endB) > head+diffWindow
}

func (h *hunks) unifiedGroup(group []difflib.OpCode) {
	span := func(from, to int) string {
		if to-from == 1 {
			return strconv.Itoa(h.skipped + to)
		}
		return fmt.Sprintf("%d,%d", h.skipped+min(from+1, to), to-from)
	}
	first, last := group[0], group[len(group)-1]
	fmt.Fprintf(h.out, "@@ -%s +%s @@\n", span(first.I1, last.I2), span(first.J1, last.J2))
	for _, op := range group {
		if op.Tag == 'e' {
			h.lines(" ", h.a[op.I1:op.I2])
		} else {
			h.lines("-", h.a[op.I1:op.I2])
			h.lines("+", h.b[op.J1:op.J2])
		}
	}
}

func (h *hunks) contextGroup(group []difflib.OpCode) {
	span := func(from, to int) string {
		if to-from <= 1 {
			return strconv.Itoa(h.skipped + to)
		}
		return fmt.Sprintf("%d,%d", h.skipped+from+1, h.skipped+to)
	}
	has := func(tag byte) bool {
		return slices.ContainsFunc(group, func(op difflib.OpCode) bool { return op.Tag == tag })
	}
	marks := map[byte]string{'e': "  ", 'r': "! ", 'd': "- ", 'i': "+ "}
	first, last := group[0], group[len(group)-1]
	fmt.Fprintf(h.out, "***************\n*** %s ****\n", span(first.I1, last.I2))
	if has('r') || has('d') {
		for _, op := range group {
			h.lines(marks[op.Tag], h.a[op.I1:op.I2])
		}
	}
	fmt.Fprintf(h.out, "--- %s ----\n", span(first.J1, last.J2))
	if has('r') || has('i') {
		for _, op := range group {
			h.lines(marks[op.Tag], h.b[op.J1:op.J2])
		}
	}
}

// lines prints marked lines, with \xNN for each byte that is not UTF-8.
func (h *hunks) lines(mark string, lines []string) {
	for _, line := range lines {
		h.out.WriteString(mark)
		for line != "" {
			r, size := utf8.DecodeRuneInString(line)
			if r == utf8.RuneError && size == 1 {
				fmt.Fprintf(h.out, `\x%02x`, line[0])
			} else {
				h.out.WriteString(line[:size])
			}
			line = line[size:]
		}
	}
}
