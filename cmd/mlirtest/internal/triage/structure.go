package triage

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/harness"
)

// parse returns a text's IR, which may be invalid, or nil.
func (s *session) parse(text string) *syntax.File {
	file, err := syntax.Parse([]byte(text), syntax.Config{Registry: s.compiler.Registry(), AllowUnregistered: true})
	if err != nil {
		return nil
	}
	return file
}

// editStructure shrinks the text as IR, with each kind of edit in turn.
func (r *reducer) editStructure() (progress bool) {
	file := r.parse(r.best.text)
	if file == nil {
		return false
	}
	valid := ir.Verify(file.Op) == nil
	if plain := printFile(file); plain != r.best.text && !r.printed {
		// The failure may lie in a comment, or in a spelling that printing does not keep.
		if t := (trial{r.best.command, plain}); r.refuted[t.key()] || r.try(t) < 0 {
			return false
		}
	}
	r.printed = true
	for _, kind := range editKinds(valid, r.best.symptom == harness.WrongOutput) {
		progress = r.shrinkText(func(text string) (int, func(lo, hi int) string) {
			file := r.parse(text)
			if file == nil {
				return 0, nil
			}
			return len(newEditor(file.Op).list(kind)), func(lo, hi int) string {
				edited := &syntax.File{Op: applyEdits(file.Op, kind, lo, hi), Resources: file.Resources}
				if valid && ir.Verify(edited.Op) != nil {
					return ""
				}
				return printFile(edited)
			}
		}) || progress
	}
	return progress
}

// applyEdits returns a copy of a module with a run of its edits made. Later ones go first, so
// that what is inside an operation goes before it does.
func applyEdits(module *ir.Op, kind editKind, lo, hi int) *ir.Op {
	module = module.Clone(nil)
	for _, edit := range slices.Backward(newEditor(module).list(kind)[lo:hi]) {
		edit()
	}
	return module
}

func printFile(file *syntax.File) string {
	return unwrapModule(string(syntax.Print(file.Op, syntax.PrintOptions{Resources: file.Resources})))
}

// An editKind returns the edits that it can make at an operation. They need not leave valid IR.
type editKind func(e *editor, op *ir.Op) []func()

// editKinds lists the kinds of edit, the most drastic first. Some rely on the IR being valid.
// A wrong value depends on the data, so it is worth trying more stand-ins for an operation.
func editKinds(valid, wrongValue bool) []editKind {
	if !valid {
		return []editKind{(*editor).eraseSymbol, erasing((*editor).opaque), (*editor).hoist, (*editor).dropAttributes}
	}
	unknown := (*editor).unknown
	if wrongValue {
		unknown = (*editor).unknownUnlessBound
	}
	kinds := []editKind{
		(*editor).eraseSymbol, (*editor).publish, (*editor).dropFunctionResults, (*editor).eraseUnused,
		erasing(unknown), (*editor).hoist, (*editor).straighten, (*editor).returnEarly, (*editor).mergeBlock,
		erasing(operandLike(false)), erasing(operandLike(true)),
		(*editor).dropBlockArguments, (*editor).dropCarried, (*editor).inlineCall,
	}
	if wrongValue {
		kinds = append(kinds, (*editor).returnOperand, erasing(constant(0)), erasing(constant(1)))
	} else {
		kinds = append(kinds, (*editor).shareArguments)
	}
	return append(kinds, (*editor).dropFunctionArguments, (*editor).dropAttributes)
}
