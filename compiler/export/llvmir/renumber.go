package llvmir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/ascii"
)

// A renumbering gives metadata nodes the numbers that LLVM's printer would, which tests rely on:
// in the order of first use, each node before those that it refers to.
type renumbering struct {
	texts   []string // of the nodes, by their old numbers
	numbers map[int]int
	order   []int // the old numbers, by the new ones
}

// renumber rewrites the references in these sections, and returns the definitions of their nodes.
func renumber(texts []string, sections ...*ir.Writer) *ir.Writer {
	r := &renumbering{texts: texts, numbers: map[int]int{}}
	for _, section := range sections {
		section.Buf = r.rewrite(nil, section.Buf)
	}
	nodes := new(ir.Writer)
	for i, old := range r.order {
		nodes.Byte('!').Int(int64(i)).Str(" = ")
		nodes.Buf = r.rewrite(nodes.Buf, []byte(texts[old]))
		nodes.Byte('\n')
	}
	return nodes
}

// rewrite appends text with each reference given its new number.
func (r *renumbering) rewrite(to, text []byte) []byte {
	to = slices.Grow(to, len(text))
	copied := 0
	eachReference(text, func(start, end, old int) {
		r.visit(old)
		to = strconv.AppendInt(append(to, text[copied:start]...), int64(r.numbers[old]), 10)
		copied = end
	})
	return append(to, text[copied:]...)
}

func (r *renumbering) visit(root int) {
	for pending := []int{root}; len(pending) > 0; {
		old := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if _, seen := r.numbers[old]; seen {
			continue
		}
		r.numbers[old] = len(r.order)
		r.order = append(r.order, old)
		operands := operandsOf(r.texts[old])
		slices.Reverse(operands)
		pending = append(pending, operands...)
	}
}

// operandsOf returns the nodes that one refers to, in the order in which LLVM stores them. That is
// the order of the text, except that scopes and types keep their file first.
func operandsOf(text string) (operands []int) {
	kind, _, _ := strings.Cut(strings.TrimPrefix(text, "distinct "), "(")
	fileFirst := slices.Contains([]string{"!DISubprogram", "!DICompositeType", "!DILexicalBlock", "!DILexicalBlockFile", "!DIModule"}, kind)
	eachReference([]byte(text), func(start, _, old int) {
		if fileFirst && strings.HasSuffix(text[:start], "file: !") {
			operands = slices.Insert(operands, 0, old)
		} else {
			operands = append(operands, old)
		}
	})
	return operands
}

// eachReference finds each "!123" outside quotes, and reports where its digits are.
func eachReference(text []byte, found func(start, end, number int)) {
	quoted := false // a quote within a string is escaped as \22
	for i, c := range text {
		if c == '"' {
			quoted = !quoted
		}
		if c != '!' || quoted {
			continue
		}
		end, number := i+1, 0
		for ; end < len(text) && ascii.IsDigit(text[end]); end++ {
			number = 10*number + int(text[end]-'0')
		}
		if end > i+1 {
			found(i+1, end, number)
		}
	}
}
