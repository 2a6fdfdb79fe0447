//go:build linux || darwin

#include "go_asm.h"
#include "textflag.h"

// func resume(t *Thread) int
TEXT ·resume(SB), NOSPLIT, $16-16
	MOVD t+0(FP), R20
	MOVD (Thread_ints+0)(R20), R0
	MOVD (Thread_ints+8)(R20), R1
	MOVD (Thread_ints+16)(R20), R2
	MOVD (Thread_ints+24)(R20), R3
	MOVD (Thread_ints+32)(R20), R4
	MOVD (Thread_ints+40)(R20), R5
	MOVD (Thread_ints+48)(R20), R6
	MOVD (Thread_ints+56)(R20), R7
	MOVD (Thread_ints+64)(R20), R8
	MOVD (Thread_ints+72)(R20), R9
	MOVD (Thread_ints+80)(R20), R10
	MOVD (Thread_ints+88)(R20), R11
	MOVD (Thread_ints+96)(R20), R12
	MOVD (Thread_ints+104)(R20), R13
	MOVD (Thread_ints+112)(R20), R14
	MOVD (Thread_ints+120)(R20), R15
	FMOVD (Thread_floats+0)(R20), F0
	FMOVD (Thread_floats+8)(R20), F1
	FMOVD (Thread_floats+16)(R20), F2
	FMOVD (Thread_floats+24)(R20), F3
	FMOVD (Thread_floats+32)(R20), F4
	FMOVD (Thread_floats+40)(R20), F5
	FMOVD (Thread_floats+48)(R20), F6
	FMOVD (Thread_floats+56)(R20), F7
	FMOVD (Thread_floats+64)(R20), F8
	FMOVD (Thread_floats+72)(R20), F9
	FMOVD (Thread_floats+80)(R20), F10
	FMOVD (Thread_floats+88)(R20), F11
	FMOVD (Thread_floats+96)(R20), F12
	FMOVD (Thread_floats+104)(R20), F13
	FMOVD (Thread_floats+112)(R20), F14
	FMOVD (Thread_floats+120)(R20), F15
	MOVD Thread_frame(R20), R25
	MOVD Thread_pc(R20), R19
	CALL enter<>(SB)
	MOVD R19, ret+8(FP)
	MOVD t+0(FP), R20
	MOVD R0, (Thread_ints+0)(R20)
	MOVD R1, (Thread_ints+8)(R20)
	MOVD R2, (Thread_ints+16)(R20)
	MOVD R3, (Thread_ints+24)(R20)
	MOVD R4, (Thread_ints+32)(R20)
	MOVD R5, (Thread_ints+40)(R20)
	MOVD R6, (Thread_ints+48)(R20)
	MOVD R7, (Thread_ints+56)(R20)
	MOVD R8, (Thread_ints+64)(R20)
	MOVD R9, (Thread_ints+72)(R20)
	MOVD R10, (Thread_ints+80)(R20)
	MOVD R11, (Thread_ints+88)(R20)
	MOVD R12, (Thread_ints+96)(R20)
	MOVD R13, (Thread_ints+104)(R20)
	MOVD R14, (Thread_ints+112)(R20)
	MOVD R15, (Thread_ints+120)(R20)
	FMOVD F0, (Thread_floats+0)(R20)
	FMOVD F1, (Thread_floats+8)(R20)
	FMOVD F2, (Thread_floats+16)(R20)
	FMOVD F3, (Thread_floats+24)(R20)
	FMOVD F4, (Thread_floats+32)(R20)
	FMOVD F5, (Thread_floats+40)(R20)
	FMOVD F6, (Thread_floats+48)(R20)
	FMOVD F7, (Thread_floats+56)(R20)
	FMOVD F8, (Thread_floats+64)(R20)
	FMOVD F9, (Thread_floats+72)(R20)
	FMOVD F10, (Thread_floats+80)(R20)
	FMOVD F11, (Thread_floats+88)(R20)
	FMOVD F12, (Thread_floats+96)(R20)
	FMOVD F13, (Thread_floats+104)(R20)
	FMOVD F14, (Thread_floats+112)(R20)
	FMOVD F15, (Thread_floats+120)(R20)
	MOVD R25, Thread_frame(R20)
	RET

// The code's own calls change the link register, so an exit returns through R26.
TEXT enter<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD R30, R26
	JMP (R19)
