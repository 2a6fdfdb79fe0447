// Package posix matches FileCheck's regular expressions: POSIX extended syntax, over bytes.
//
//	x|y  xy  (x)  ()        an alternative may not be empty
//	x*  x+  x?  x{m,n}      one operator for each operand, and counts up to 255
//	.  [^a-z]               neither matches a newline
//	[[:alpha:]] [[.tab.]]   a backslash in brackets is an ordinary byte
//	^  $  [[:<:]]  [[:>:]]  the edges of a line and of a word
//	\1 ... \9               back-references; any other escaped byte stands for itself
//
// The match is the leftmost, and then the longest. Within it, each part of the pattern in turn
// takes as much as it can.
//
// A check file repeats a few expressions among many literals, and some of those are known only
// when the check runs. So an [Expr] is compiled once, and a [Matcher] strings expressions and
// literals together for each search without allocating. It backtracks, but never tries the same
// instruction at the same place twice. Back-references weaken that, so a search also has a budget.
package posix
