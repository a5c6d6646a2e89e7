package tools

import "berm/game/level/edit"

// Change makes one edit that can be undone.
func (s *State) Change(change func(*edit.Document)) {
	doc := s.doc.Clone()
	change(doc)
	s.Load(doc)
}

// Load puts another level in the place of this one, which can be undone too.
func (s *State) Load(doc *edit.Document) {
	before := s.doc
	if s.drag != nil { // what it has done so far is undone together with this
		before, s.drag, s.box, s.line = s.drag.before, nil, nil, nil
	}
	s.show(doc)
	s.remember(before)
}

// Amend changes what is no part of the maker's work, and so is not undone: it reaches the past and the future too.
func (s *State) Amend(change func(*edit.Document)) {
	for _, docs := range [][]*edit.Document{s.undo, s.redo} {
		for i := range docs {
			docs[i] = docs[i].Clone()
			change(docs[i])
		}
	}
	s.Annotate(change)
}

// Annotate changes the present level without making a step to undo.
func (s *State) Annotate(change func(*edit.Document)) {
	doc := s.doc.Clone()
	change(doc)
	s.show(doc)
}

// dragTo shows the level as it was before the drag, with one change.
func (s *State) dragTo(change func(*edit.Document)) {
	doc := s.drag.before.Clone()
	change(doc)
	s.show(doc)
}

// remember makes a step to undo, if the level is no longer what it was.
func (s *State) remember(before *edit.Document) {
	if before != s.doc {
		s.undo, s.redo = append(s.undo, before), nil
	}
}

// show makes a level the present one, and keeps selected what it still has.
func (s *State) show(doc *edit.Document) {
	point, handles := s.point, len(s.handles)
	s.doc = doc
	s.Choose(s.keys()...)
	if len(s.handles) == handles {
		s.point = point
	}
}

// CanUndo reports whether Undo would do anything.
func (s *State) CanUndo() bool { return len(s.undo) > 0 || len(s.line) > 0 }

// CanRedo reports whether Redo would do anything.
func (s *State) CanRedo() bool { return len(s.redo) > 0 }

// Undo takes back the last edit, or the last point of a line.
func (s *State) Undo() {
	if s.drag == nil && len(s.line) > 0 {
		s.line = s.line[:len(s.line)-1]
		return
	}
	s.travel(&s.undo, &s.redo)
}

// Redo makes the edit again that was last undone.
func (s *State) Redo() { s.travel(&s.redo, &s.undo) }

func (s *State) travel(from, to *[]*edit.Document) {
	if last := len(*from) - 1; last >= 0 && s.drag == nil {
		*to = append(*to, s.doc)
		s.show((*from)[last])
		*from = (*from)[:last]
	}
}
