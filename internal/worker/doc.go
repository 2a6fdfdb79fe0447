// Package worker runs in-process tools in copies of this program, which can be killed.
//
// A goroutine cannot be stopped, and Go cannot recover from running out of memory. So the tool
// that [Proxy] returns hands each call to a worker process, and forwards its streams. A worker
// serves one call at a time, so its death concerns that call alone, and it is reused, so a call
// costs a round trip through a pipe rather than the start of a process.
//
// The two sides exchange frames over the worker's standard input and output. A frame is one byte
// for its kind, four for its length, and its contents.
package worker
