package observe

import "encoding/json"

// Meaning is what tells a control from others of its role and name.
type Meaning struct {
	// Face is the words on a button or a link, when they are not its name.
	Face string `json:"face"`
	Link string `json:"link"`
	// Context is the leading text of its row or dialog.
	Context string `json:"context"`
}

// Meanings returns those of the controls in the last look, by ref.
func (o *Observer) Meanings() map[string]Meaning {
	meanings := map[string]Meaning{}
	if o.last == nil {
		return meanings
	}
	for _, e := range o.last.entries {
		var meaning Meaning
		if json.Unmarshal(e.meaning, &meaning) == nil {
			meanings[e.Ref] = meaning
		}
	}
	return meanings
}
