// Package tools is mlir-opt and its kin, as functions that run in process.
//
// [Standard] is the one list of this module's dialects and passes. A project gets a *-opt tool of
// its own by adding to it; see the example. One that wants only some of them fills in a
// [driver.Compiler], and does not import this package.
package tools
