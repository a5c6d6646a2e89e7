// Package table keeps the rows of a list with sortable columns, for the menus that show one.
package table

import (
	"cmp"
	"slices"
	"strings"

	"berm/ui/screen"
	"berm/ui/widget"
)

// Column says what one column shows of a row of type R, and what it sorts by.
// A row whose Number is 0 and whose Text is empty comes last in both directions.
type Column[R any] struct {
	screen.Column
	Cell   func(*R) screen.Cell
	Number func(*R) float64 // may be nil
	Text   func(*R) string  // may be nil
	// Descending makes the largest come first at the first press.
	Descending bool
}

// Table is rows in an order, one of which is selected.
type Table[R any] struct {
	Columns []Column[R]
	// Sort is zero while the rows are in the order in which they were given.
	Sort screen.Sort
	Rows []*R // in the order to show them
	List widget.List

	given []*R
}

// Show replaces the rows, and sorts them.
func (t *Table[R]) Show(rows []*R) {
	t.given, t.Rows = rows, rows
	column := t.column(t.Sort.Column)
	if column == nil {
		return
	}
	keys := make([]key, len(rows))
	for i, row := range rows {
		keys[i].at = i
		if column.Number != nil {
			keys[i].number = column.Number(row)
		}
		if column.Text != nil {
			keys[i].text = column.Text(row)
		}
	}
	slices.SortFunc(keys, func(a, b key) int { return a.compare(b, t.Sort.Descending) })
	t.Rows = make([]*R, len(rows))
	for i, k := range keys {
		t.Rows[i] = rows[k.at]
	}
}

// key is what a row sorts by. It is taken once, since a column may have to look it up.
type key struct {
	number float64
	text   string
	at     int // among the rows as they were given, which settles ties
}

func (k key) missing() bool { return k.number == 0 && k.text == "" }

func (k key) compare(other key, descending bool) int {
	switch {
	case k.missing() && !other.missing():
		return 1
	case other.missing() && !k.missing():
		return -1
	}
	order := cmp.Compare(k.number, other.number)
	if order == 0 {
		order = strings.Compare(k.text, other.text)
	}
	if descending {
		order = -order
	}
	return cmp.Or(order, k.at-other.at)
}

func (t *Table[R]) column(id widget.ID) *Column[R] {
	if at := slices.IndexFunc(t.Columns, func(c Column[R]) bool { return c.ID == id }); at >= 0 {
		return &t.Columns[at]
	}
	return nil
}

// SortBy puts the rows in an order, and selects the first.
func (t *Table[R]) SortBy(sort screen.Sort) {
	t.Sort, t.List = sort, widget.List{}
	t.Show(t.given)
}

// Press does what a press on a column's heading does: it sorts by the column, then the other way, and then not at all.
func (t *Table[R]) Press(id widget.ID) {
	first := screen.Sort{Column: id, Descending: t.column(id).Descending}
	switch {
	case t.Sort.Column != id:
		t.SortBy(first)
	case t.Sort == first:
		t.SortBy(screen.Sort{Column: id, Descending: !first.Descending})
	default:
		t.SortBy(screen.Sort{})
	}
}

// Selected returns the selected row, or nil if there is none.
func (t *Table[R]) Selected() *R {
	if len(t.Rows) == 0 {
		return nil
	}
	return t.Rows[min(t.List.Selected, len(t.Rows)-1)]
}

// Select selects the first row that is wanted, and reports whether there is one.
func (t *Table[R]) Select(wanted func(*R) bool) bool {
	at := slices.IndexFunc(t.Rows, wanted)
	if at >= 0 {
		t.List.Selected = at
	}
	return at >= 0
}

// Screen returns the table as a screen draws it in this frame.
func (t *Table[R]) Screen(id widget.ID) screen.Table {
	columns, rows := make([]screen.Column, len(t.Columns)), t.Rows
	for i, column := range t.Columns {
		columns[i] = column.Column
	}
	return screen.Table{
		ID: id, Columns: columns, Count: len(rows), List: &t.List, Sort: t.Sort, SortBy: t.Press,
		Cell: func(row, column int) screen.Cell { return t.Columns[column].Cell(rows[row]) },
	}
}
