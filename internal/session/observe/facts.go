package observe

import (
	"fmt"
	"hash/maphash"
	"math"
	"regexp"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/tap"
)

var (
	numbers  = regexp.MustCompile(`-?\d[\d.,:]*`)
	ordinals = regexp.MustCompile(`#\d+|\[\d+\]`)
)

// add mixes a value into a fact, in any order. The first value of a subject also enters it in its canvas's list of such subjects.
func add[T comparable](f facts, key fact, value T) {
	if _, known := f[key]; !known {
		f[fact{canvas: key.canvas, aspect: key.aspect}] += maphash.String(markSeed, key.subject)
	}
	f[key] += maphash.Comparable(markSeed, value)
}

func wholePixels(box tap.Box) [4]int {
	return [4]int{int(math.Round(box.X)), int(math.Round(box.Y)), int(math.Round(box.Width)), int(math.Round(box.Height))}
}

// textFact takes texts that differ only in their numbers for one subject.
func textFact(canvas string, text tap.Text) fact {
	return fact{canvas, fmt.Sprint(numbers.ReplaceAllString(text.Text, "0"), text.Color, math.Round(text.Size)), "text"}
}

// drawingFacts takes shapes of one colour for one subject.
func drawingFacts(lists []tap.List) facts {
	found := facts{}
	for _, list := range lists {
		for _, aspect := range []string{"text", "shape", "image"} {
			found[fact{canvas: list.Ref, aspect: aspect}] = 0
		}
		for _, text := range list.Texts {
			add(found, textFact(list.Ref, text), fmt.Sprint(text.Text, wholePixels(text.Box)))
		}
		for _, shape := range list.Shapes {
			subject := []byte{'#'}
			for _, paint := range []*tap.Paint{shape.Fill, shape.Stroke} {
				if subject = append(subject, '/'); paint != nil {
					subject = append(subject, paint.Color.R, paint.Color.G, paint.Color.B, paint.Color.A)
				}
			}
			add(found, fact{list.Ref, string(subject), "shape"}, wholePixels(shape.Box))
		}
		for _, image := range list.Images {
			add(found, fact{list.Ref, image.Kind + image.Name, "image"}, wholePixels(image.Box))
		}
	}
	return found
}

// sceneFacts leaves out what hides an object, which follows from the places of the others.
func sceneFacts(scenes []gl.Scene) facts {
	found := facts{}
	for _, scene := range scenes {
		found[fact{aspect: "scenes"}] += maphash.String(markSeed, scene.Ref+string(scene.Status))
		found[fact{canvas: scene.Ref, aspect: "place"}] += 0
		for _, o := range scene.Objects {
			subject := ordinals.ReplaceAllString(numbers.ReplaceAllStringFunc(o.Path, func(number string) string {
				if o.Text != "" {
					return "0"
				}
				return number
			}), "")
			add(found, fact{scene.Ref, subject, "place"}, wholePixels(tap.Box(o.Box)))
			add(found, fact{scene.Ref, subject, "look"}, [3]string{o.Text, o.Color, o.Reason})
		}
	}
	return found
}
