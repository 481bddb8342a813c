package intake

// The names, in a results folder, of the record of acceptances and of the folder with the accepted files.
const (
	AcceptedFile   = "accepted.json"
	AcceptedFolder = "accepted"
)

// An Acceptance is the instructor's word on which work is a student's entry.
type Acceptance struct {
	// Student is a name or an identifier, as the instructor typed it.
	Student string
	// Paths are the files, folders or archives of the entry. With none, the student's late work is accepted.
	Paths []string
	Why   string
	// Undo withdraws the student's earlier acceptance.
	Undo bool
}
