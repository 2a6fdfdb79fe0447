// Package update carries out --update and its kin. It replays a failing test to see what its tools
// print, has package edit or the test's own script propose new text, writes that, and runs the test
// again. If the result cannot be trusted, it puts every file back.
//
// [Propose] stops before the writing, for a caller that wants only the new text.
package update
