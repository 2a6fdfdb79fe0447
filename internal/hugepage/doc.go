// Package hugepage asks the system for large pages. Faulting a big buffer in 4 KiB at a time takes
// longer than filling it does, and reaching all over a big heap is slower through small pages.
package hugepage
