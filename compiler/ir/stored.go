package ir

// Stored is implemented by a dialect's scalar type whose values may be those of an integer type, as a
// quantized number is its stored integer.
type Stored interface {
	// Storage returns that type, or nil if there is none.
	Storage() Type
}

// StorageOf returns the type in which values of t are kept. For most types that is t itself.
func StorageOf(t Type) Type {
	if stored, ok := t.(Stored); ok && stored.Storage() != nil {
		return stored.Storage()
	}
	return t
}
