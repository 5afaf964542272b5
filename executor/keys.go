package executor

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// keyEvent is Input.dispatchKeyEvent.
type keyEvent struct {
	Type      string   `json:"type"`
	Key       string   `json:"key"`
	Code      string   `json:"code,omitempty"`
	KeyCode   int      `json:"windowsVirtualKeyCode,omitempty"`
	Text      string   `json:"text,omitempty"`
	Modifiers int      `json:"modifiers,omitempty"`
	Commands  []string `json:"commands,omitempty"`
	Location  int      `json:"location,omitempty"`
	Repeat    bool     `json:"autoRepeat,omitempty"`
}

const (
	altBit, controlBit, metaBit, shiftBit = 1, 2, 4, 8

	// A US keyboard's printing keys that are not letters, plain and with Shift.
	plainKeys   = "0123456789;=,-./`[\\]'"
	shiftedKeys = ")!@#$%^&*(:+<_>?~{|}\""
)

var (
	modifierBits = map[string]int{"alt": altBit, "option": altBit, "control": controlBit, "ctrl": controlBit, "meta": metaBit, "cmd": metaBit, "command": metaBit, "shift": shiftBit}
	// controlOrMeta matches the modifier of editing chords, which depends on the page's platform.
	controlOrMeta = regexp.MustCompile(`(?i)ControlOrMeta`)
	punctuation   = []keyEvent{
		{Code: "Semicolon", KeyCode: 186}, {Code: "Equal", KeyCode: 187}, {Code: "Comma", KeyCode: 188}, {Code: "Minus", KeyCode: 189},
		{Code: "Period", KeyCode: 190}, {Code: "Slash", KeyCode: 191}, {Code: "Backquote", KeyCode: 192}, {Code: "BracketLeft", KeyCode: 219},
		{Code: "Backslash", KeyCode: 220}, {Code: "BracketRight", KeyCode: 221}, {Code: "Quote", KeyCode: 222},
	}
	keyCodes = map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "Pause": 19, "CapsLock": 20, "Escape": 27,
		"PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
		"Insert": 45, "Delete": 46, "Meta": 91, "ContextMenu": 93,
	}
	keyAliases = map[string]string{
		"return": "Enter", "esc": "Escape", "del": "Delete", "left": "ArrowLeft", "up": "ArrowUp", "right": "ArrowRight", "down": "ArrowDown",
		"ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "space": " ", "plus": "+", "\n": "Enter", "\t": "Tab",
	}
	// editingCommands are what the shortcuts do. On macOS the browser leaves that to the system's menus.
	editingCommands = map[string]string{"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo"}
)

// lookUpKey returns the key with a name, such as "Enter", or that types a character.
func lookUpKey(name string) (keyEvent, error) {
	if alias, ok := keyAliases[strings.ToLower(name)]; ok {
		name = alias
	}
	if r, size := utf8.DecodeRuneInString(name); size == len(name) && unicode.IsGraphic(r) && size > 0 {
		return characterKey(r), nil
	}
	for known, code := range keyCodes {
		if strings.EqualFold(known, name) {
			key := keyEvent{Key: known, Code: known, KeyCode: code}
			if modifierBits[strings.ToLower(known)] != 0 {
				key.Code, key.Location = known+"Left", 1
			}
			if known == "Enter" {
				key.Text = "\r"
			}
			return key, nil
		}
	}
	if number, isFunction := strings.CutPrefix(strings.ToUpper(name), "F"); isFunction {
		if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= 24 {
			return keyEvent{Key: "F" + number, Code: "F" + number, KeyCode: 111 + n}, nil
		}
	}
	return keyEvent{}, fmt.Errorf(`unknown key %s; keys are characters or names such as Enter, Tab, ArrowLeft and F2, joined by "+"`, safetext.Quote(name, 40))
}

func characterKey(r rune) keyEvent {
	var key keyEvent
	upper := unicode.ToUpper(r)
	switch at := max(strings.IndexRune(plainKeys, r), strings.IndexRune(shiftedKeys, r)); {
	case r == ' ':
		key = keyEvent{Code: "Space", KeyCode: ' '}
	case r < utf8.RuneSelf && unicode.IsLetter(r):
		key = keyEvent{Code: "Key" + string(upper), KeyCode: int(upper)}
	case at >= 10:
		key = punctuation[at-10]
	case at >= 0:
		key = keyEvent{Code: "Digit" + strconv.Itoa(at), KeyCode: '0' + at}
	}
	key.Key, key.Text = string(r), string(r)
	return key
}

// chord returns the events of pressing keys together, as in "Control+Shift+z", and letting them go.
func chord(text string) ([]keyEvent, error) {
	names := strings.Split(controlOrMeta.ReplaceAllString(text, "Control"), "+")
	if text == "+" || strings.HasSuffix(text, "++") {
		names = append(names[:len(names)-2], "+")
	}
	var downs, ups []keyEvent
	held := 0
	for i, name := range names {
		if trimmed := strings.TrimSpace(name); trimmed != "" {
			name = trimmed
		}
		bit := modifierBits[strings.ToLower(name)]
		if bit == 0 && i < len(names)-1 {
			return nil, fmt.Errorf("%s is not a modifier; only Alt, Control, Meta and Shift can be held", safetext.Quote(name, 40))
		}
		key, err := lookUpKey(withShift(name, held))
		if err != nil {
			return nil, err
		}
		up := key
		up.Type, up.Text, up.Modifiers = "keyUp", "", held
		held |= bit
		downs, ups = append(downs, key.down(held)), append([]keyEvent{up}, ups...)
	}
	return append(downs, ups...), nil
}

// withShift returns what a character's key types with these modifiers. In "Control+A" the letter names the key.
func withShift(name string, held int) string {
	switch at := strings.Index(plainKeys, name); {
	case len(name) != 1 || held == 0:
		return name
	case held&shiftBit == 0:
		return strings.ToLower(name)
	case at >= 0:
		return shiftedKeys[at : at+1]
	}
	return strings.ToUpper(name)
}

func (k keyEvent) down(held int) keyEvent {
	k.Type, k.Modifiers = "keyDown", held
	if held&(altBit|controlBit|metaBit) != 0 {
		k.Text = ""
	}
	if k.Text == "" {
		k.Type = "rawKeyDown"
	}
	if command := editingCommands[k.Key]; command != "" && (held == controlBit || held == metaBit) {
		k.Commands = []string{command}
	}
	return k
}

// typed returns the events of a chord as a keyboard makes them: a capital or a sign by itself takes Shift.
func typed(text string, mac bool) []keyEvent {
	if mac {
		text = controlOrMeta.ReplaceAllString(text, "Meta")
	}
	events := chords(text)
	if key := events[0].Key; len(events) == 2 && len(key) == 1 && (unicode.IsUpper(rune(key[0])) || strings.Contains(shiftedKeys, key)) {
		return chords("Shift+" + key)
	}
	return events
}

// typedRune is typed for any character, whether or not a key is named for it.
func typedRune(r rune) []keyEvent {
	if r < utf8.RuneSelf {
		return typed(string(r), false)
	}
	key := characterKey(r)
	return []keyEvent{key.down(0), {Type: "keyUp", Key: key.Key}}
}

// setModifiers returns the key events that leave just these modifiers down.
func (e *Executor) setModifiers(wanted int) (events []keyEvent) {
	if wanted == e.modifiers {
		return nil
	}
	for _, name := range []string{"Control", "Alt", "Meta", "Shift"} {
		if bit := modifierBits[strings.ToLower(name)]; (e.modifiers^wanted)&bit != 0 {
			e.modifiers ^= bit
			key, _ := lookUpKey(name)
			if key = key.down(e.modifiers); wanted&bit == 0 {
				key.Type = "keyUp"
			}
			events = append(events, key)
		}
	}
	return events
}
