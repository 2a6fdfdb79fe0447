package interp

type tier struct{}

func (f *frame) passHeader(at int32) int32 {
	f.checkSteps(&f.function.code[at])
	return at + 1
}
