package ir

import (
	"slices"
	"strings"
)

// The attributes of a [Function] operation.
const (
	FunctionTypeAttr = "function_type"
	ArgAttrsAttr     = "arg_attrs"
	ResultAttrsAttr  = "res_attrs"
)

// Function is the interface of a symbol whose first region is a function's body, or is empty for
// a declaration. The zero Function suits one whose type is a *FunctionType.
type Function struct {
	Split func(t Type) (inputs, results []Type)       // takes another kind of function type apart
	Join  func(old Type, inputs, results []Type) Type // and puts one together

	PublicDeclarations bool // whether one with no body may be public
}

// IsFunction reports whether the operation implements [Function].
func (op *Op) IsFunction() bool { return As[*Function](op) != nil }

// Signature returns a function's argument and result types, in new slices.
func (op *Op) Signature() (inputs, results []Type) {
	attr := FindAttrAs[*TypeAttr](op, FunctionTypeAttr)
	if attr == nil {
		return nil, nil
	}
	t := attr.Value
	if f := As[*Function](op); f != nil && f.Split != nil {
		return f.Split(t)
	}
	if t, ok := t.(*FunctionType); ok {
		return t.Inputs.Slice(), t.Results.Slice()
	}
	return nil, nil
}

// SetSignature changes a function's type, and neither its body nor its arguments' attributes.
func (op *Op) SetSignature(inputs, results []Type) {
	if join := As[*Function](op).Join; join != nil {
		op.SetAttr(FunctionTypeAttr, TypeOf(join(op.TypeAttr(FunctionTypeAttr), inputs, results)))
	} else {
		op.SetAttr(FunctionTypeAttr, TypeOf(Func(inputs, results)))
	}
}

// DictAt returns entry i of ArgAttrsAttr or ResultAttrsAttr, or nil.
func (op *Op) DictAt(list string, i int) *DictAttr {
	if all, ok := op.FindAttr(list).(*ArrayAttr); ok && i < len(all.Elems.elems) {
		dict, _ := all.Elems.elems[i].(*DictAttr)
		return dict
	}
	return nil
}

// DictList returns a value for ArgAttrsAttr or ResultAttrsAttr: nil if every entry is nil or empty.
func DictList(dicts []*DictAttr) Attr {
	if !slices.ContainsFunc(dicts, func(d *DictAttr) bool { return d.Len() > 0 }) {
		return nil
	}
	elems := make([]Attr, len(dicts))
	for i, d := range dicts {
		elems[i] = d
		if d == nil {
			elems[i] = Dict(nil)
		}
	}
	return Array(elems...)
}

// SetFunctionArgs edits the arguments of a function with a body in one batch, as [Block.SetArgs]
// does. Its type follows, and each argument that stays keeps its attributes.
func (op *Op) SetFunctionArgs(args []*Value) {
	body := op.Body()
	dicts := make([]*DictAttr, len(args))
	for i, v := range args {
		if at := v.Index(); at < len(body.args) && body.args[at] == v {
			dicts[i] = op.DictAt(ArgAttrsAttr, at)
		}
	}
	body.SetArgs(args)
	_, results := op.Signature()
	op.SetSignature(body.ArgTypes(), results)
	op.SetAttr(ArgAttrsAttr, DictList(dicts))
}

// Check verifies the function's attributes and its entry block against its type.
func (*Function) Check(op *Op) error {
	inputs, results := op.Signature()
	if err := checkDictList(op, ArgAttrsAttr, "argument", inputs); err != nil {
		return err
	}
	if err := checkDictList(op, ResultAttrsAttr, "result", results); err != nil {
		return err
	}
	body := op.Body()
	if body == nil {
		return nil
	}
	if len(body.args) != len(inputs) {
		return op.Errorf("entry block must have %d arguments to match function signature", len(inputs))
	}
	for i, arg := range body.args {
		if arg.typ != inputs[i] {
			return op.Errorf("type of entry block argument #%d('%v') must match the type of the corresponding "+
				"argument in function signature('%v')", i, arg.typ, inputs[i])
		}
	}
	return nil
}

func checkDictList(op *Op, list, what string, types []Type) error {
	all, ok := op.FindAttr(list).(*ArrayAttr)
	if !ok {
		return nil
	}
	if len(all.Elems.elems) != len(types) {
		return op.Errorf("expects %[1]s attribute array to have the same number of elements as the number of "+
			"function %[1]ss, got %d, but expected %d", what, len(all.Elems.elems), len(types))
	}
	for i, elem := range all.Elems.elems {
		dict, ok := elem.(*DictAttr)
		if !ok {
			return op.Errorf("expects %s attribute dictionary to be a DictionaryAttr, but got `%v`", what, elem)
		}
		for _, attr := range dict.Entries.elems {
			if !strings.Contains(attr.Name, ".") {
				return op.Errorf("%ss may only have dialect attributes", what)
			}
			if d := op.dialectOfAttr(attr.Name); d != nil && d.VerifyArgAttr != nil {
				if err := d.VerifyArgAttr(op, attr, types[i], list == ResultAttrsAttr); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
