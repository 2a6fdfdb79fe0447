package pass

import (
	"slices"
	"sync"
	"time"
)

// Timer adds up the time spent in one activity, and holds a Timer for each of its parts. It is
// safe for concurrent use. A nil Timer measures nothing.
type Timer struct {
	Name string

	position int // tells apart two steps of a pipeline that have one name
	mu       sync.Mutex
	elapsed  time.Duration
	parts    []*Timer
}

// Part returns the timer for a part of the activity.
func (t *Timer) Part(name string) *Timer { return t.partAt(0, name) }

func (t *Timer) partAt(position int, name string) *Timer {
	if t == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, part := range t.parts {
		if part.position == position && part.Name == name {
			return part
		}
	}
	part := &Timer{Name: name, position: position}
	t.parts = append(t.parts, part)
	return part
}

// Start measures the time until stop is called.
func (t *Timer) Start() (stop func()) {
	if t == nil {
		return func() {}
	}
	start := time.Now()
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.elapsed += time.Since(start)
	}
}

// Elapsed returns the sum of the measurements. Those made in parallel all count.
func (t *Timer) Elapsed() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.elapsed
}

// Parts returns the parts' timers, in the order of their first use.
func (t *Timer) Parts() []*Timer {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.parts)
}
