package underpaint_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"mime"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/pixels"
)

// inChromium returns a picture file as the browser shows it.
func inChromium(t *testing.T, tab *page.Page, kind string, file []byte) image.Image {
	t.Helper()
	var shown []byte
	testbed.Eval(t, tab, fmt.Sprintf(`(async () => {
		const picture = Object.assign(new Image(), {src: "data:%s;base64,%s"});
		await picture.decode();
		const canvas = Object.assign(document.createElement("canvas"), {width: picture.width, height: picture.height});
		canvas.getContext("2d").drawImage(picture, 0, 0);
		return canvas.toDataURL().split(",")[1];
	})()`, kind, base64.StdEncoding.EncodeToString(file)), &shown)
	picture, err := pixels.Decode(bytes.NewReader(shown))
	testbed.Must(t, err)
	return pixels.Flatten(picture, color.White)
}

func TestPicturesLookAsInChromium(t *testing.T) {
	tab := testbed.Open(t, testbed.HTML(t, ""))
	for _, name := range []string{"display-p3.png", "plain.avif", "turned.avif", "display-p3.avif"} {
		file, err := os.ReadFile(filepath.Join("pixels", "testdata", name))
		testbed.Must(t, err)
		got, err := pixels.Decode(bytes.NewReader(file))
		testbed.Must(t, err)
		if psnr, err := pixels.PSNR(got, inChromium(t, tab, mime.TypeByExtension(filepath.Ext(name)), file)); err != nil || psnr < 42 {
			t.Errorf("%s: %.1f dB from Chromium's picture, %v", name, psnr, err)
		}
	}
}

func TestSVGColoursAreChromiums(t *testing.T) {
	tab := testbed.Open(t, testbed.HTML(t, ""))
	bodies := []string{
		`<style>#b{fill:red!important}</style><rect id="b" style="fill:blue"/>`,
		`<style>#b{fill:red!important} rect{fill:green}</style><rect id="b" style="fill:blue ! IMPORTANT"/>`,
		`<style>g > g rect:not(.a){fill:teal} rect{fill:red} [data-K="a,b"] ~ rect{fill-opacity:.5}</style><g><g><a data-K="a,b"/><rect/></g></g>`,
		`<style>rect:nth-child(2), p{fill:navy} linearGradient stop{stop-color:red}</style><rect/>`,
		`<style>@media (prefers-color-scheme: dark){rect{fill:red}} @media screen{*{fill:olive}} @layer a{#b{fill:red}}</style><rect id="b"/>`,
		`<style>@supports (color: light-dark(#000, #fff)){:root{--a: light-dark(#fc0, var(--b, #121212))}}</style><rect style="fill:var(--a, red)"/>`,
		`<rect fill="var(--fill-0, #1ABCFE)" style="--O: .5; opacity: var(--o, var(--O))"/>`,
		`<defs><g id="a"><rect fill="rgb(var(--c))"/></g></defs><use href="#a" style="--c: 10, 120, 30"/>`,
		`<g fill="orange"><rect fill="red" style="fill:var(--missing)"/></g>`,
		`<g fill="orange"><rect style="--a:var(--b);--b:var(--a);fill:var(--a)"/></g>`,
		`<g fill="orange"><rect fill="bad"/></g>`,
		`<g fill="orange"><rect fill="initial"/></g>`,
		`<rect fill="red" style="fill:green;fill:bleu"/>`,
		`<style type="text/less">rect{fill:red}</style><style media="print">rect{fill:red}</style><rect fill="green"/>`,
		`<g color="purple"><rect color="currentColor" fill="color-mix(in srgb, currentColor 30%, white)"/></g>`,
		`<linearGradient id="g" style="--s:tan"><stop style="stop-color:var(--s)"/></linearGradient><rect fill="url(#g)"/>`,
		`<title>Café</title><style>.é{fill:peru}</style><rect class="é"/>`,
	}
	for _, value := range []string{
		"hsl(0 100 50)", "hsl(.3turn 40% 60% / 50%)", "hwb(200 10 30)", "rgb(none 50% 20)", "#1abcfe80", "lab(60 40 -30)", "lch(60% 40 200deg)",
		"oklab(.7 -.1 .1)", "oklch(70% .1 250)", "color(display-p3 1 0 0)", "color(display-p3 .4 .6 .3 / .8)", "color(srgb-linear .2 .5 .1)",
		"color(rec2020 .4 .5 .3)", "color(xyz .3 .3 .2)", "light-dark(rgb(218, 232, 252), rgb(29, 41, 59))",
		"color-mix(in oklab, red, blue 20%)", "color-mix(in oklab, teal 40%, transparent)",
	} {
		bodies = append(bodies, `<rect fill="#000" style="fill:`+value+`"/>`)
	}
	for _, body := range bodies {
		file := []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">` +
			strings.ReplaceAll(body, "<rect", `<rect width="8" height="8"`) + `</svg>`)
		subject, err := artist.SVG([]byte(`<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(string(file), "é", "\xe9")))
		if err != nil {
			t.Errorf("%s: %v", body, err)
			continue
		}
		got, err := subject.Target(artist.Options{Width: 8, Height: 8})
		testbed.Must(t, err)
		want := inChromium(t, tab, "image/svg+xml", file)
		if psnr, _ := pixels.PSNR(got, want); psnr < 44 {
			t.Errorf("%s: got %v, want %v", body, got.At(4, 4), want.At(4, 4))
		}
	}
}
