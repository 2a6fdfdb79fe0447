// Package ptrace stops a child process of ours, and makes system calls on its behalf.
// It is empty except on Linux for amd64.
//
// The kernel takes requests only from the thread that started the process, so a caller holds
// [runtime.LockOSThread] for as long as it uses a Process.
package ptrace
