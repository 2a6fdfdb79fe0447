// Package tools is mlir-opt and its kin, as functions that run in process.
//
// [Standard] is the one list of this module's dialects and passes. A project gets a *-opt tool of
// its own by adding to it, or by starting from an empty [Compiler]; see the example.
package tools
