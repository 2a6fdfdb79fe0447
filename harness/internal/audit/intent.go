package audit

func (j *Job) isAboutWhatStays(ch *change) bool { return false }
