// Package describe lets the String methods of package ir use the printer, which imports ir.
package describe

// Node returns the text of an *ir.Op, an *ir.Block or an *ir.Value. Package syntax sets it, so it
// is nil only in a program that has neither a parser nor a printer.
var Node func(node any) string
