package llvmir

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/ascii"
)

func line(w *ir.Writer, pieces ...string) {
	for _, piece := range pieces {
		w.Reserve(len(piece) + 1).Str(piece)
	}
	w.Byte('\n')
}

// paragraph starts an entry of a section whose entries have blank lines between them.
func paragraph(w *ir.Writer) *ir.Writer {
	if len(w.Buf) > 0 {
		w.Byte('\n')
	}
	return w
}

func commas(list []string) string { return strings.Join(list, ", ") }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func mapped[T any](list []T, text func(T) string) []string {
	all := make([]string, len(list))
	for i, item := range list {
		all[i] = text(item)
	}
	return all
}

// texts returns the strings in an array.
func texts(a ir.Attr) (list []string) {
	for _, elem := range llvm.Elems(a) {
		if s, ok := elem.(*ir.StringAttr); ok {
			list = append(list, s.Value)
		}
	}
	return list
}

// LLVM escapes a string as MLIR does.
func quote(s string) string { return new(ir.Writer).Quoted(s).String() }

func escape(s string) string {
	quoted := quote(s)
	return quoted[1 : len(quoted)-1]
}

// identifier returns a name after its sigil, in quotes if it needs them.
func identifier(sigil, name string) string {
	if ir.IsKeyword("_"+strings.ReplaceAll(name, "-", "_")) && name != "" && !ascii.IsDigit(name[0]) && !strings.Contains(name, "$") {
		return sigil + name
	}
	return sigil + quote(name)
}

func symbol(a ir.Attr) string { return identifier("@", a.(*ir.SymbolRefAttr).Root) }
