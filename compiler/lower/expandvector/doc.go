// Package expandvector replaces operations of the vector dialect by simpler ones, and by loops.
//
// The passes have the names and the options of MLIR's, and results of the same value. Their text
// differs.
package expandvector
