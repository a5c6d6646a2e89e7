package layout_test

import (
	"go/ast"
	"go/token"
	"testing"
)

// A condition may declare what it tests, as in "if err := f(); err != nil". Any other statement is easily missed there.
func TestConditionsHideNoStatements(t *testing.T) {
	for _, s := range sourcesAndTests(t) {
		for node := range ast.Preorder(s.syntax) {
			statement := initStatement(node)
			assignment, ok := statement.(*ast.AssignStmt)
			if declares := ok && assignment.Tok == token.DEFINE; statement != nil && !declares {
				t.Errorf("%s: give this statement a line of its own", s.files.Position(statement.Pos()))
			}
		}
	}
}

// initStatement returns what comes before the semicolon of an if or a switch, or nil.
func initStatement(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	case *ast.TypeSwitchStmt:
		return node.Init
	}
	return nil
}
