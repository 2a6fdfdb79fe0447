package edit

import (
	"bytes"
	"fmt"

	"github.com/mlirtest/mlirtest/verifydiag"
)

// An Outline is where the functions and the code are in a tool's output. Lines count from 0.
type Outline struct {
	IsMLIR, IsLLVMIR bool
	Functions        []Function
	// Code has the text of each line without any comment. It is "" for a line not worth a check.
	Code []string
}

// A Function is the lines of a function, or in MLIR of any symbol, from First up to End.
type Function struct {
	Symbol     string
	ID         string // the same in every output that comes of one test
	Chunk      int
	First, End int
}

// OutlineOf reads MLIR, LLVM IR, machine IR or assembly by its layout. Other text has no functions.
func OutlineOf(printed []byte) Outline {
	o := readOutput(printed, 1+bytes.Count(printed, []byte(verifydiag.DefaultMarker+"\n")), false)
	outline := Outline{IsMLIR: o.language == mlir, IsLLVMIR: o.language == llvmIR, Code: make([]string, len(o.lines))}
	for i, l := range o.lines {
		if !l.skip && !l.isBlank() && l.text != verifydiag.DefaultMarker {
			outline.Code[i] = l.code
		}
	}
	for _, f := range o.functions {
		if len(f.lines) > 0 {
			id := fmt.Sprintf("%d %d %s", f.chunk, f.nth, f.symbol)
			outline.Functions = append(outline.Functions, Function{f.symbol, id, f.chunk, f.lines[0].index, f.lines[len(f.lines)-1].index + 1})
		}
	}
	return outline
}
