package tools

import (
	"encoding/json"
	"testing"

	"github.com/underpaint/underpaint/internal/base/textfile"
)

func TestEmptyFieldsAreDroppedUnlessTheyMeanSomething(t *testing.T) {
	for given, want := range map[string]string{
		`{"act":"click","ref":"e1","text":"","at":[],"accept":false,"tab":0,"count":2.0}`: `{"act":"click","count":2,"ref":"e1"}`,
		`{"act":"click","at":[0,0]}`:                                 `{"act":"click","at":[0,0]}`,
		`{"act":"fill","text":""}`:                                   `{"act":"fill","text":""}`,
		`{"act":"fill","text":"","value":"","values":[]}`:            `{"act":"fill","value":""}`,
		`{"act":"fill","text":"","value":"a"}`:                       `{"act":"fill","value":"a"}`,
		`{"act":"select","text":"","value":"","values":["a"]}`:       `{"act":"select","values":["a"]}`,
		`{"act":"select","values":[]}`:                               `{"act":"select","values":[]}`,
		`{"act":"expect","ref":"e1","value":"","state":"enabled"}`:   `{"act":"expect","ref":"e1","state":"enabled","value":""}`,
		`{"act":"expect","ref":"e1","value":"","text":"a","url":""}`: `{"act":"expect","ref":"e1","text":"a"}`,
		`{"act":"wait","value":"","seconds":1}`:                      `{"act":"wait","seconds":1}`,
		`{"act":"dialog","accept":false,"tab":0}`:                    `{"accept":false,"act":"dialog"}`,
		`{"act":"follow","accept":false,"tab":0}`:                    `{"act":"follow","tab":0}`,
	} {
		asText, _ := json.Marshal("[" + given + "]")
		for _, list := range []string{"[" + given + "]", string(asText)} {
			var got struct{ Actions []json.RawMessage }
			if err := Decode([]byte(`{"actions":`+list+`}`), &got, textfile.RefuseUnknown); err != nil || string(got.Actions[0]) != want {
				t.Errorf("%s became %s, %v", list, got.Actions, err)
			}
		}
	}
}

func TestSites(t *testing.T) {
	sites, err := NewSites("https://www.shop.test/cart", []string{"pay.test", "localhost:3000"})
	if err != nil {
		t.Fatal(err)
	}
	for address, allowed := range map[string]bool{
		"http://shop.test/": true, "https://help.SHOP.test/a": true, "https://pay.test:8443/": true, "http://localhost:3000/": true, "about:blank": true,
		"https://shop.test:8443/": false, "https://myshop.test/": false, "https://shop.test.other.test/": false, "https://shop.test@other.test/": false,
		"http://localhost:3001/": false, `https://other.test\.shop.test/`: false,
	} {
		if err := sites.check(address); (err == nil) != allowed {
			t.Errorf("%s: %v", address, err)
		}
	}
	if _, err := NewSites("", []string{"a.test,b.test"}); err == nil {
		t.Error("a list passed for a host")
	}
}
