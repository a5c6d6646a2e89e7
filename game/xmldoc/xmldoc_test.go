package xmldoc

import (
	"math"
	"testing"
)

func TestNumbersReadAsInC(t *testing.T) {
	for text, want := range map[string]float64{
		"1.5": 1.5, " \t-2": -2, "+.5": 0.5, "3.": 3, "1e2": 100, "25E-2x": 0.25, "7e": 7, "7e+": 7,
		"12abc": 12, "1.2.3": float64(float32(1.2)),
		"": 0, "None": 0, "--4": 0, ".": 0, "e5": 0, "nan": 0, "1e39": math.MaxFloat32, "-1e999": -math.MaxFloat32,
	} {
		if got := Float(text); got != want {
			t.Errorf("Float(%q) = %v, want %v", text, got, want)
		}
	}
	for text, want := range map[string]int{" 42": 42, "-1.9": -1, "x": 0, "99999999999": math.MaxInt32} {
		if got := Int(text); got != want {
			t.Errorf("Int(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestTextIsAllThatIsBelow(t *testing.T) {
	doc, err := Open([]byte(`<r>no<a> x<b>&lt;y</b><![CDATA[<z>]]> </a>no</r>`), "r")
	if err != nil {
		t.Fatal(err)
	}
	a, err := doc.Next()
	if err != nil || a.Text() != " x<y<z> " || a.Child("b").Text() != "<y" || a.Child("c").Child("d").Text() != "" {
		t.Errorf("text is %q, error %v", a.Text(), err)
	}
}
