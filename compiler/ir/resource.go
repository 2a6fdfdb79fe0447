package ir

// A Resource is a named blob of bytes, written in the file's metadata.
type Resource struct {
	Name  string
	Align uint32 // zero until the data is known
	Data  string
}
