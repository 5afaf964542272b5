package tap

import (
	"bytes"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

var (
	leftColumn  = []string{"Sales rose in every region this", "quarter, led by a strong finish in", "the north and a new office (Oslo)."}
	rightColumn = []string{"Costs stayed flat while the team", "grew, so that margins are wider", "than at any time since 2019."}
	pdfTable    = [][]string{{"Region", "Units", "Net revenue"}, {"North", "1,204", "$18,300.50"}, {"South East", "87", "$950.00"}, {"West", "", "-$12.75"}}
)

const pdfTitle = "Quarterly report of the Example Trading Company"

// pdfContent sets a title, two columns of running text and a table. The right column comes first,
// and its words are placed by offsets with no space characters, as typesetters do.
func pdfContent() string {
	var content strings.Builder
	show := func(size, x, y int, text string) {
		fmt.Fprintf(&content, "BT /F1 %d Tf %d %d Td [(%s)] TJ ET\n", size, x, y, text)
	}
	for i, line := range rightColumn {
		show(11, 260, 320-14*i, strings.ReplaceAll(line, " ", ") -300 ("))
	}
	for i, line := range leftColumn {
		show(11, 50, 320-14*i, line)
	}
	show(18, 50, 360, pdfTitle)
	show(11, 50, 250, "The table below gives the figures for each region, as they stood at the close.")
	for r, row := range pdfTable {
		for c, cell := range row {
			show(10, 50+120*c, 220-18*r, cell)
		}
	}
	return content.String()
}

func embeddedFont(t *testing.T) string {
	t.Helper()
	face, err := sfnt.Parse(goregular.TTF)
	testbed.Must(t, err)
	var widths []int
	for r := ' '; r <= '~'; r++ {
		glyph, err := face.GlyphIndex(nil, r)
		testbed.Must(t, err)
		advance, err := face.GlyphAdvance(nil, glyph, fixed.I(1000), font.HintingNone)
		testbed.Must(t, err)
		widths = append(widths, advance.Round())
	}
	return fmt.Sprintf(`<< /Type /Font /Subtype /TrueType /BaseFont /GoRegular /Encoding /WinAnsiEncoding /FirstChar 32 /LastChar 126 /Widths %v
		/FontDescriptor << /Type /FontDescriptor /FontName /GoRegular /Flags 32 /FontBBox [0 -200 1000 900] /Ascent 900 /Descent -200 /FontFile2 6 0 R >> >>`, widths)
}

func makePDF(fontObject string) []byte {
	stream := func(data string) string {
		return fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(data), data)
	}
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
		"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 500 400] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
		stream(pdfContent()), fontObject, stream(string(goregular.TTF)),
	}
	file, index := bytes.NewBufferString("%PDF-1.4\n"), fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, file.Len())
	return file.Bytes()
}

func TestAPDFPageReadsAsProseAndATable(t *testing.T) {
	for name, fontObject := range map[string]string{
		"standard": "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
		"embedded": embeddedFont(t),
	} {
		t.Run(name, func(t *testing.T) {
			server := testbed.Server(t)
			path := server.Page("") + ".pdf"
			server.Handle(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(makePDF(fontObject)) })
			tab := testbed.Open(t, "/tap/pdf.html?file="+path, Scripts()...)
			testbed.Until(t, tab, "window.rendered")
			canvas := Arrange(only(t, tab, Options{}))
			want := append(append([]string{pdfTitle}, leftColumn...), rightColumn...)
			wantTexts(t, textsOf(canvas.Lines), append(want, "The table below gives the figures for each region, as they stood at the close.")...)
			if got := onlyTable(t, canvas); !reflect.DeepEqual(got, pdfTable) {
				t.Errorf("got table %q, want %q", got, pdfTable)
			}
			if title := canvas.Lines[0].Box; title.X != 62.5 || !title.Contains(Point{X: 200, Y: 45}) {
				t.Errorf("the title was set at 62.5,50, but its box is %+v", title)
			}
		})
	}
}
