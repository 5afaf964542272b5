// Package chartpage holds the built-in chart page: an ordinary page that draws charts and prints none of their values.
package chartpage

import (
	_ "embed"
	"encoding/base64"
	"image"
	"strings"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.js
	script string
)

// Viewport shows all of the page.
var Viewport = image.Pt(980, 420)

// URL returns the page as a data URL, which needs no server.
func URL() string {
	page := strings.Replace(markup, `<script src="page.js">`, "<script>"+script, 1)
	return "data:text/html;charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(page))
}
