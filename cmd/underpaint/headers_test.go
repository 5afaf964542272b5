package main

import (
	"net/http"
	"reflect"
	"strings"
	"testing"
)

func TestCDPHeaders(t *testing.T) {
	t.Setenv(headersVariable, "X-Team: red\r\n\nauthorization: old\n")
	header, err := cdpHeader([]string{"Authorization: Bearer a:b "}, true)
	if want := (http.Header{"X-Team": {"red"}, "Authorization": {"Bearer a:b"}}); err != nil || !reflect.DeepEqual(header, want) {
		t.Errorf("got %v, %v", header, err)
	}
	for _, bad := range []string{"hush", "Bearer hush: x", "A: hush\nB: c"} {
		if _, err := cdpHeader([]string{bad}, true); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q gave %v", bad, err)
		}
	}
}
