// Package filecheck checks text against the directives of LLVM's FileCheck.
//
// [Parse] reads a check file once, and [Checks.Check] runs it against any number of inputs, from
// any number of goroutines. [Expect] does both in a test, and [Main] is the command.
//
// A directive is a prefix, an optional suffix and a colon, anywhere on a line:
//
//	CHECK: p          p comes after the previous match
//	CHECK-NEXT: p     ... on the next line
//	CHECK-SAME: p     ... on the same line
//	CHECK-EMPTY:      the next line is empty
//	CHECK-NOT: p      p does not come between the matches on either side
//	CHECK-DAG: p      p comes in any order among the neighbouring CHECK-DAGs
//	CHECK-COUNT-n: p  p comes n times
//	CHECK-LABEL: p    p divides the input into blocks, which are checked apart
//	COM: text         the rest of the line is a comment
//
// A pattern is plain text, in which any run of spaces and tabs matches any other, except for
// these forms. {LITERAL} before the colon turns them off.
//
//	{{regex}}         a POSIX extended regular expression
//	[[NAME:regex]]    the same, captured
//	[[NAME]]          what was captured
//	[[#%x,NAME:]]     a number, captured; the format is %u unless it is given
//	[[#NAME+1]]       the value of an expression: + - ( ) add sub mul div min max @LINE
//
// The language in full is at https://llvm.org/docs/CommandGuide/FileCheck.html.
package filecheck
