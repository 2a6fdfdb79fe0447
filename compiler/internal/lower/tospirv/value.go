package tospirv

import (
	"errors"
	"fmt"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// arithPatterns returns the tables that cover the arith dialect.
func arithPatterns() []patterns {
	return []patterns{integerPatterns(), floatPatterns(), castPatterns(), {arith.Constant: lowerConstant, arith.Select: lowerSelect}}
}

var ubPatterns = sync.OnceValue(func() patterns {
	return patterns{
		ub.Poison: func(l *lowering, op *ir.Op) error {
			if t := l.r.Type(op.Type()); t != nil {
				return l.replace(op, l.NewAs(spirv.Undef, t))
			}
			return noForm(op.Type())
		},
		ub.Unreachable: func(l *lowering, op *ir.Op) error {
			l.Do(spirv.Unreachable)
			return l.replace(op)
		},
	}
})

// lowerSelect repeats a scalar condition for each lane where the version asks for that.
func lowerSelect(l *lowering, op *ir.Op) error {
	const scalarConditions = spirv.Version(4)
	condition, yes, no := l.r.In[0], l.r.In[1], l.r.In[2]
	if ir.IsVector(yes.Type()) && !ir.IsVector(condition.Type()) && (l.whole || l.target.Version < scalarConditions) {
		condition = l.spread(condition, yes.Type())
	}
	return l.replace(op, l.choose(condition, yes, no))
}

func lowerConstant(l *lowering, op *ir.Op) error {
	value, source := op.Attr("value"), op.Type()
	if ir.IsMemRef(source) {
		return errors.New("SPIR-V has no constant pointers")
	}
	if resource, ok := value.(*ir.ResourceAttr); ok {
		dense, err := readResource(resource)
		if err != nil {
			l.run.Emit(op.PlainErrorf("%v", err))
			return err
		}
		value = dense
	}
	dense, isDense := value.(*ir.DenseAttr)
	if n, _ := ir.NumElements(source); isDense && n == 1 && !l.whole {
		value, source, isDense = dense.At(0), ir.ElemOrSelf(source), false
	}
	t := l.r.Type(source)
	if t == nil {
		return noForm(source)
	}
	var err error
	switch {
	case isDense && spirv.IsScalar(t):
		value, err = l.scalarConstant(dense.At(0), t)
	case isDense:
		value, err = l.denseConstant(dense, t)
	default:
		value, err = l.scalarConstant(value, t)
	}
	if err != nil {
		return err
	}
	return l.replace(op, spirv.NewConstant(l.Builder, t, value))
}

func readResource(a *ir.ResourceAttr) (*ir.DenseAttr, error) {
	if a.Resource.Blob == nil {
		return nil, errors.New("could not find resource blob")
	}
	dense, err := ir.Dense(a.ShapedType(), a.Resource.Blob.Data)
	if err != nil {
		return nil, errors.New("resource is not a valid buffer")
	}
	return dense, nil
}

// scalarConstant returns an integer or a float as an attribute of its converted type.
func (l *lowering) scalarConstant(value ir.Attr, t ir.Type) (ir.Attr, error) {
	switch value := value.(type) {
	case *ir.IntAttr:
		n, width := value.Value, ir.BitWidth(t)
		if l.whole || n.BitLen() <= width || n.SignificantBits() <= width {
			return ir.NewInt(t, n.Resize(width, true)), nil
		}
	case *ir.FloatAttr:
		float, ok := t.(*ir.FloatType)
		switch {
		case !ok:
			return ir.NewInt(t, value.Value.Bits().Resize(ir.BitWidth(t), true)), nil
		case t == value.Type():
			return value, nil
		}
		wider, _ := value.Value.Convert(float.Format, num.NearestEven)
		return ir.NewFloat(wider), nil
	}
	return nil, fmt.Errorf("its value is not one of the type '%v'", t)
}

// denseConstant returns the attribute for a constant whose converted type is a vector or an array.
func (l *lowering) denseConstant(value *ir.DenseAttr, t ir.Type) (ir.Attr, error) {
	elem := spirv.ElemType(t, 0)
	flat, isVector := t.(ir.Shaped)
	if !isVector {
		flat = ir.Must(ir.Tensor([]int64{spirv.NumElements(t)}, elem, nil))
	}
	if flat.Elem() == value.ShapedType().Elem() {
		return value.WithType(flat)
	}
	elems := make([]ir.Attr, 1)
	if !value.IsSplat() {
		elems = make([]ir.Attr, value.Len())
	}
	for i := range elems {
		var err error
		if elems[i], err = l.scalarConstant(value.At(i), flat.Elem()); err != nil {
			return nil, err
		}
	}
	return ir.DenseOf(flat, elems...)
}
