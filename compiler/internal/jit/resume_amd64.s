//go:build linux || darwin

#include "go_asm.h"
#include "textflag.h"

// The frame is there so that the assembler saves BP.
// func resume(t *Thread) int
TEXT ·resume(SB), NOSPLIT, $16-16
	MOVQ t+0(FP), AX
	MOVQ (Thread_ints+0)(AX), BX
	MOVQ (Thread_ints+8)(AX), SI
	MOVQ (Thread_ints+16)(AX), DI
	MOVQ (Thread_ints+24)(AX), BP
	MOVQ (Thread_ints+32)(AX), R8
	MOVQ (Thread_ints+40)(AX), R9
	MOVQ (Thread_ints+48)(AX), R10
	MOVQ (Thread_ints+56)(AX), R11
	MOVQ (Thread_ints+64)(AX), R12
	MOVQ (Thread_ints+72)(AX), R13
	MOVQ (Thread_ints+80)(AX), R15
	MOVSD (Thread_floats+0)(AX), X0
	MOVSD (Thread_floats+8)(AX), X1
	MOVSD (Thread_floats+16)(AX), X2
	MOVSD (Thread_floats+24)(AX), X3
	MOVSD (Thread_floats+32)(AX), X4
	MOVSD (Thread_floats+40)(AX), X5
	MOVSD (Thread_floats+48)(AX), X6
	MOVSD (Thread_floats+56)(AX), X7
	MOVSD (Thread_floats+64)(AX), X8
	MOVSD (Thread_floats+72)(AX), X9
	MOVSD (Thread_floats+80)(AX), X10
	MOVSD (Thread_floats+88)(AX), X11
	MOVSD (Thread_floats+96)(AX), X12
	MOVQ Thread_frame(AX), R14
	MOVQ Thread_pc(AX), AX
	CALL AX
	MOVQ AX, ret+8(FP)
	MOVQ t+0(FP), AX
	MOVQ BX, (Thread_ints+0)(AX)
	MOVQ SI, (Thread_ints+8)(AX)
	MOVQ DI, (Thread_ints+16)(AX)
	MOVQ BP, (Thread_ints+24)(AX)
	MOVQ R8, (Thread_ints+32)(AX)
	MOVQ R9, (Thread_ints+40)(AX)
	MOVQ R10, (Thread_ints+48)(AX)
	MOVQ R11, (Thread_ints+56)(AX)
	MOVQ R12, (Thread_ints+64)(AX)
	MOVQ R13, (Thread_ints+72)(AX)
	MOVQ R15, (Thread_ints+80)(AX)
	MOVSD X0, (Thread_floats+0)(AX)
	MOVSD X1, (Thread_floats+8)(AX)
	MOVSD X2, (Thread_floats+16)(AX)
	MOVSD X3, (Thread_floats+24)(AX)
	MOVSD X4, (Thread_floats+32)(AX)
	MOVSD X5, (Thread_floats+40)(AX)
	MOVSD X6, (Thread_floats+48)(AX)
	MOVSD X7, (Thread_floats+56)(AX)
	MOVSD X8, (Thread_floats+64)(AX)
	MOVSD X9, (Thread_floats+72)(AX)
	MOVSD X10, (Thread_floats+80)(AX)
	MOVSD X11, (Thread_floats+88)(AX)
	MOVSD X12, (Thread_floats+96)(AX)
	MOVQ R14, Thread_frame(AX)
	RET

// func cpuid(leaf uint32) (bx, cx uint32)
TEXT ·cpuid(SB), NOSPLIT, $0-16
	MOVL leaf+0(FP), AX
	XORL CX, CX
	CPUID
	MOVL BX, bx+8(FP)
	MOVL CX, cx+12(FP)
	RET

// func enabledState() uint32
TEXT ·enabledState(SB), NOSPLIT, $0-4
	XORL CX, CX
	XGETBV
	MOVL AX, ret+0(FP)
	RET
