package ir

import (
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/describe"
)

// String returns the operation as MLIR text, with the names that its values have in their function.
// The form is generic while that function is not valid. Each call reads the whole function, so
// use package syntax to print many operations.
func (op *Op) String() string {
	switch {
	case op == nil:
		return "<<NULL OPERATION>>"
	case describe.Node == nil:
		return fmt.Sprintf("%q(...) : %v", op.Name(), Func(op.OperandTypes(), op.ResultTypes()))
	}
	return describe.Node(op)
}

// String returns the value's name in its function and its type, such as "%0 : i32".
func (v *Value) String() string {
	switch {
	case v == nil:
		return "<<NULL VALUE>>"
	case describe.Node == nil || v.IsArg() && v.Block().Parent() == nil:
		return fmt.Sprintf("<<UNKNOWN SSA VALUE>> : %v", v.typ)
	}
	return describe.Node(v)
}

// String returns the block's label and its operations as MLIR text.
func (b *Block) String() string {
	if describe.Node == nil || b.Parent() == nil {
		return "<<UNLINKED BLOCK>>"
	}
	return describe.Node(b)
}

// String returns the operation's name.
func (d *OpDef) String() string { return d.Name }

// String returns the elements, with commas between them.
func (l List[E]) String() string {
	texts := make([]string, len(l.elems))
	for i, elem := range l.elems {
		texts[i] = fmt.Sprint(elem)
	}
	return strings.Join(texts, ", ")
}

// String returns the text of the value or of the constant.
func (m Mixed) String() string {
	if m.Attr != nil {
		return m.Attr.String()
	}
	return m.Value.String()
}
