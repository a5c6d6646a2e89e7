// Package xmldoc reads the XML of X-Moto's levels and themes, one child of the
// root at a time, with X-Moto's lenient numbers and within fixed limits.
package xmldoc

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a document.
const (
	MaxDepth    = 64
	MaxElements = 500_000
)

// LineError is a fault at a line of a document.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Document is an XML document whose root has been opened.
type Document struct {
	// Root has the attributes of the root element; [Document.Next] yields its children.
	Root *Element
	// Source is the whole document, without a byte-order mark and no longer in UTF-16.
	Source []byte

	decoder  *xml.Decoder
	text     []byte // all character data so far, which elements hold slices of
	elements int
}

// Open reads data up to its root element, which must have the given name.
func Open(data []byte, root string) (*Document, error) {
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	d := &Document{Source: source, decoder: xml.NewDecoder(bytes.NewReader(source))}
	d.decoder.CharsetReader = charset.NewReaderLabel
	if !bytes.Equal(source, data) { // the mark outranks the declaration
		d.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	}
	d.Root, err = d.start()
	switch {
	case errors.Is(err, io.EOF):
		return nil, fmt.Errorf("there is no <%s> element", root)
	case err != nil:
		return nil, err
	case d.Root.Name != root:
		return nil, fmt.Errorf("the root element is %.40q, not %q", d.Root.Name, root)
	}
	return d, nil
}

// Decode turns Source from the encoding that it declares into UTF-8, for whoever reads it with another decoder.
func (d *Document) Decode(declared string, source io.Reader) (io.Reader, error) {
	return d.decoder.CharsetReader(declared, source)
}

// Next returns the root's next child with all that it holds, or nil after the last.
func (d *Document) Next() (*Element, error) { return d.element(1) }

func (d *Document) element(depth int) (*Element, error) {
	e, err := d.start()
	if e == nil {
		return nil, err
	}
	if depth > MaxDepth {
		return nil, &LineError{Line: e.Line, Err: fmt.Errorf("elements are nested more than %d deep", MaxDepth)}
	}
	from := len(d.text)
	for {
		child, err := d.element(depth + 1)
		if err != nil {
			return nil, err
		}
		if child == nil {
			e.text = d.text[from:]
			return e, nil
		}
		e.children = append(e.children, child)
	}
}

// start reads on to the next start tag, or returns nil if an end tag comes first.
func (d *Document) start() (*Element, error) {
	for {
		line, _ := d.decoder.InputPos() // where the token starts
		token, err := d.decoder.Token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.CharData:
			d.text = append(d.text, token...)
		case xml.EndElement:
			return nil, nil
		case xml.StartElement:
			d.elements++
			if d.elements > MaxElements {
				return nil, fmt.Errorf("there are more than %d elements", MaxElements)
			}
			return &Element{Name: token.Name.Local, Line: line, attrs: token.Attr}, nil
		}
	}
}
