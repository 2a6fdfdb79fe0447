// Package analysis computes facts about IR and changes none of it: which functions call which,
// where definitions in different blocks meet, where a value comes from, and what may run early.
package analysis
