package main

import (
	"strings"
	"testing"
)

func TestURLListsUseTheirURLColumn(t *testing.T) {
	const both = "http://a/x http://b/y"
	for _, c := range []struct {
		name, text, want string
		doubtful         bool
	}{
		{"a.txt", "# pages\nURL\n\"http://a/x\",,\n\n http://b/y \n", both, false},
		{"a.txt", "http://a/x,checked\nhttp://b/y,not yet\n", both, false},
		{"a.txt", "http://a/x,checked\nhttp://b/y\n", both, false},
		{"-", "http://a/x\t3\nhttp://b/y\t4\n", both, false},
		{"a.csv", "http://a/x,3\nhttp://b/y,4\n", both, false},
		{"a.txt", "My pages;;\n\nName;Page URL;Status\n\"A; B\";http://a/x;1,5\nnone;;\nC;http://b/y;2\n", both, false},
		{"a.txt", "Page,Address\nHome,http://a/x\nShop,http://b/y\n", both, false},
		{"a.txt", "Nom,Lien\nA,http://a/x\nB,http://b/y\n", both, false},
		{"a.csv", "name,url\nA\tB,http://a/x\nC,http://b/y\n", both, false},
		{"a.csv", "name,url,note\nA,http://a/x,&nbsp;\nC,http://b/y,\n", both, false},
		{"a.csv", "name,url,note\nA,http://a/x,one\ttwo\nC,http://b/y,\n", both, false},
		{"a.txt", "A,http://a/x\nB,http://b/y\n", both, false},
		{"a.csv", "url,note\n\"http://a/?q=1,2\",\"two\nlines\"\nb.html\n", "http://a/?q=1,2 b.html", false},
		{"a.txt", "http://a/@52.1,13.4,9z\nhttp://b/y\n", "http://a/@52.1,13.4,9z http://b/y", false},
		{"a.txt", "http://a/?fields=name,size\n", "http://a/?fields=name,size", true},
		{"a.txt", "data:text/html,<h1>a b</h1>\n", "data:text/html,<h1>a b</h1>", false},
		{"a.txt", "first page.html\nhttp://b/y;v=2\n", "first page.html http://b/y;v=2", false},
	} {
		if got, doubtful := parseURLList(c.name, c.text); strings.Join(got, " ") != c.want || doubtful != c.doubtful {
			t.Errorf("%s %q: got %q, doubtful %v", c.name, c.text, got, doubtful)
		}
	}
}
