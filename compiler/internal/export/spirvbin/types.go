package spirvbin

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// once returns the id of a type or a constant with these operands, which it writes if it is new.
// Its own id goes before operand at.
func (w *writer) once(opcode uint32, at int, operands ...uint32) id {
	key := uniqueKey(opcode, operands...)
	result, ok := w.unique[key]
	if !ok {
		result = w.newID()
		w.unique[key] = result
		w.emit(&w.globals, opcode, slices.Insert(operands, at, result)...)
	}
	return result
}

func uniqueKey(opcode uint32, operands ...uint32) string {
	return string(wordBytes(append([]uint32{opcode}, operands...)))
}

func (w *writer) typeID(t ir.Type) id {
	result, ok := w.types[t]
	if !ok {
		result = w.writeType(t)
		w.types[t] = result
	}
	return result
}

func (w *writer) writeType(t ir.Type) id {
	if !spirv.IsType(t) && t != ir.Type(ir.None) {
		w.fail("cannot be serialized: the type '%v' has no SPIR-V form", t)
		return 0
	}
	switch t := t.(type) {
	case *ir.IntegerType:
		if t.Width == 1 {
			return w.once(opTypeBool, 0)
		} else if ir.IsSignedInt(t) {
			return w.once(opTypeInt, 0, uint32(t.Width), 1)
		}
		return w.once(opTypeInt, 0, uint32(t.Width), 0)
	case *ir.FloatType:
		if t == ir.BF16 {
			return w.once(opTypeFloat, 0, 16, enumWord("FPEncoding", "BFloat16KHR"))
		}
		return w.once(opTypeFloat, 0, uint32(ir.BitWidth(t)))
	case *ir.VectorType:
		return w.once(opTypeVector, 0, w.typeID(t.Elem()), uint32(t.Shape()[0]))
	case *spirv.MatrixType:
		return w.once(opTypeMatrix, 0, w.typeID(t.Column), uint32(t.Columns))
	case *spirv.CoopMatrixType:
		return w.once(opTypeCoopMatrix, 0, w.typeID(t.Elem), w.word(t.Scope), w.word(t.Rows), w.word(t.Columns), w.word(t.Use))
	case *spirv.ImageType:
		words := []uint32{w.typeID(t.Elem)}
		for _, trait := range t.Traits {
			words = append(words, uint32(trait))
		}
		return w.once(opTypeImage, 0, words...)
	case *spirv.SampledImageType:
		return w.once(opTypeSampledImage, 0, w.typeID(t.Image))
	case *spirv.ArrayType:
		return w.array(opTypeArray, t.Stride, w.typeID(t.Elem), w.word(t.Len))
	case *spirv.RuntimeArrayType:
		return w.array(opTypeRuntimeArray, t.Stride, w.typeID(t.Elem))
	case *spirv.PointerType:
		return w.pointer(t)
	case *spirv.StructType:
		return w.structure(t)
	}
	return w.once(opTypeVoid, 0)
}

// array writes an array type. Those that differ only in their strides are different types.
func (w *writer) array(opcode uint32, stride int64, operands ...uint32) id {
	key := uniqueKey(opcode, append(operands, uint32(stride))...)
	if known, ok := w.unique[key]; ok {
		return known
	}
	result := w.newID()
	w.unique[key] = result
	w.emit(&w.globals, opcode, append([]uint32{result}, operands...)...)
	if stride != 0 {
		w.decorate(opDecorate, []uint32{result}, numbered("ArrayStride", stride))
	}
	return result
}

// namedStruct is a struct that its own members may point to.
type namedStruct struct {
	id       id
	open     bool    // its members are being written
	pointers section // those to it, which must wait until it is written
}

func (w *writer) pointer(t *spirv.PointerType) id {
	storage, pointee := uint32(t.Storage), w.typeID(t.Pointee)
	key := uniqueKey(opTypePointer, storage, pointee)
	if s, ok := t.Pointee.(*spirv.StructType); ok && s.Name != "" && w.structs[s.Name].open && w.unique[key] == 0 {
		w.unique[key] = w.newID()
		w.emit(&w.globals, opTypeForwardPointer, w.unique[key], storage)
		w.emit(&w.structs[s.Name].pointers, opTypePointer, w.unique[key], storage, pointee)
	}
	return w.once(opTypePointer, 0, storage, pointee)
}

func (w *writer) structure(t *spirv.StructType) id {
	if known := w.structs[t.Name]; known != nil {
		return known.id
	}
	s := &namedStruct{id: w.newID(), open: true}
	if t.Name != "" {
		w.structs[t.Name] = s
		w.emit(&w.names, opName, append([]uint32{s.id}, text(t.Name)...)...)
	}
	words := []uint32{s.id}
	for i := range t.NumFields() {
		member, target := t.Member(i), []uint32{s.id, uint32(i)}
		words = append(words, w.typeID(member.Type))
		if t.HasOffsets {
			w.decorate(opMemberDecorate, target, numbered("Offset", member.Offset))
		}
		w.decorate(opMemberDecorate, target, member.Decorations.Slice()...)
	}
	w.decorate(opDecorate, words[:1], t.Decorations.Slice()...)
	w.emit(&w.globals, opTypeStruct, words...)
	w.globals, s.open = append(w.globals, s.pointers...), false
	return s.id
}
