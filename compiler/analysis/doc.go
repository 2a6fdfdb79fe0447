// Package analysis computes facts about IR and changes none of it: which functions call which, and
// where definitions in different blocks meet.
package analysis
