package sandbox

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Limits on the shape of code. gopher-lua's compiler recurses on nesting, and
// searches all of a function's constants for each use of one.
const (
	maxNesting    = 500
	maxComplexity = 500_000_000 // expressions times distinct names and literals
)

// The names by which rewritten code calls the sandbox. No script can spell them.
const (
	hookConcat = "(concat)"
	hookStore  = "(store)"
	hookLength = "(length)"
	hookTable  = "(table)"
	hookKey    = "(key)"
	hookPower  = "(power)"
)

func hookNames() []string {
	return []string{hookConcat, hookStore, hookLength, hookTable, hookKey, hookPower}
}

func (s *Sandbox) compile(state *lua.LState, name, code string) (lua.LValue, error) {
	body, err := parse.Parse(strings.NewReader(code), name)
	if err != nil {
		return nil, brief(err.Error())
	}
	r := rewriter{words: map[string]bool{}}
	r.block(body)
	if r.tooDeep || r.expressions*len(r.words) > maxComplexity {
		return nil, fmt.Errorf("%s is too complex to compile", name)
	}
	// local HOOKS = ...; return function(...) BODY end
	proto, err := lua.Compile([]ast.Stmt{
		&ast.LocalAssignStmt{Names: hookNames(), Exprs: []ast.Expr{&ast.Comma3Expr{}}},
		&ast.ReturnStmt{Exprs: []ast.Expr{&ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: body}}},
	}, name)
	if err != nil {
		return nil, err
	}
	if err := state.CallByParam(lua.P{Fn: state.NewFunctionFromProto(proto), NRet: 1, Protect: true}, s.hooks...); err != nil {
		return nil, s.shorten(err)
	}
	defer state.Pop(1)
	return state.Get(-1), nil
}

// rewriter turns each operation whose cost has no bound, or whose result depends on the processor,
// into a call of a hook. It also splits up multiple assignments, which gopher-lua gets wrong.
type rewriter struct {
	depth, expressions int
	tooDeep            bool
	words              map[string]bool
}

func (r *rewriter) descend() bool {
	r.depth++
	r.tooDeep = r.tooDeep || r.depth > maxNesting
	return !r.tooDeep
}

func (r *rewriter) block(statements []ast.Stmt) {
	if r.descend() {
		for i, statement := range statements {
			statements[i] = r.statement(statement)
		}
	}
	r.depth--
}

func (r *rewriter) statement(statement ast.Stmt) ast.Stmt {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		r.list(s.Lhs)
		r.list(s.Rhs)
		if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
			return assign(s.Lhs[0], s.Rhs[0])
		}
		return splitAssignment(s)
	case *ast.LocalAssignStmt:
		r.list(s.Exprs)
	case *ast.FuncCallStmt:
		r.each(&s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.WhileStmt:
		r.each(&s.Condition)
		r.block(s.Stmts)
	case *ast.RepeatStmt:
		r.each(&s.Condition)
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.each(&s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.NumberForStmt:
		r.each(&s.Init, &s.Limit, &s.Step)
		r.block(s.Stmts)
	case *ast.GenericForStmt:
		r.list(s.Exprs)
		r.block(s.Stmts)
	case *ast.FuncDefStmt:
		r.each(&s.Name.Func, &s.Name.Receiver)
		r.block(s.Func.Stmts)
	case *ast.ReturnStmt:
		r.list(s.Exprs)
	}
	return statement
}

func (r *rewriter) list(expressions []ast.Expr) {
	for i := range expressions {
		r.each(&expressions[i])
	}
}

func (r *rewriter) each(expressions ...*ast.Expr) {
	if r.descend() {
		for _, e := range expressions {
			r.expressions++
			*e = r.expression(*e)
		}
	}
	r.depth--
}

func (r *rewriter) expression(expression ast.Expr) ast.Expr {
	switch e := expression.(type) {
	case *ast.StringExpr:
		r.words[e.Value] = true
	case *ast.NumberExpr:
		r.words[e.Value] = true
	case *ast.IdentExpr:
		r.words[e.Value] = true
	case *ast.AttrGetExpr:
		r.each(&e.Object, &e.Key)
	case *ast.FuncCallExpr:
		r.each(&e.Func, &e.Receiver)
		r.list(e.Args)
	case *ast.LogicalOpExpr:
		r.each(&e.Lhs, &e.Rhs)
	case *ast.RelationalOpExpr:
		r.each(&e.Lhs, &e.Rhs)
	case *ast.ArithmeticOpExpr:
		r.each(&e.Lhs, &e.Rhs)
		if e.Operator == "^" {
			return callHook(e, hookPower, e.Lhs, e.Rhs)
		}
	case *ast.UnaryMinusOpExpr:
		r.each(&e.Expr)
	case *ast.UnaryNotOpExpr:
		r.each(&e.Expr)
	case *ast.FunctionExpr:
		r.block(e.Stmts)
	case *ast.UnaryLenOpExpr:
		r.each(&e.Expr)
		return callHook(e, hookLength, e.Expr)
	case *ast.StringConcatOpExpr:
		operands := concatOperands(e)
		r.list(operands)
		return callHook(e, hookConcat, operands...)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			r.each(&field.Key, &field.Value)
			if field.Key != nil && !isName(field.Key) {
				field.Key = callHook(e, hookKey, field.Key)
			}
		}
		return callHook(e, hookTable, e)
	}
	return expression
}

func concatOperands(e ast.Expr) []ast.Expr {
	var operands []ast.Expr
	for {
		concat, ok := e.(*ast.StringConcatOpExpr)
		if !ok {
			return append(operands, e)
		}
		operands, e = append(operands, concat.Lhs), concat.Rhs
	}
}

func isName(key ast.Expr) bool {
	_, ok := key.(*ast.StringExpr)
	return ok
}

// at gives a new node the lines of the one that it stands for.
func at[T ast.PositionHolder](original ast.PositionHolder, node T) T {
	node.SetLine(original.Line())
	node.SetLastLine(original.LastLine())
	return node
}

// callHook returns a call with one result. A hook ignores arguments beyond its
// own, so the nil at the end only keeps the last from spreading into several.
func callHook(original ast.PositionHolder, name string, args ...ast.Expr) ast.Expr {
	return at(original, &ast.FuncCallExpr{
		Func: at(original, &ast.IdentExpr{Value: name}), Args: append(args, at(original, &ast.NilExpr{})), AdjustRet: true,
	})
}

func assign(target, value ast.Expr) ast.Stmt {
	if index, ok := target.(*ast.AttrGetExpr); ok && !isName(index.Key) {
		return at(target, &ast.FuncCallStmt{Expr: callHook(target, hookStore, index.Object, index.Key, value)})
	}
	return at(target, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

// splitAssignment evaluates everything into new locals before it assigns
// anything. Left alone, gopher-lua makes "a, b = b, a" set both to b.
func splitAssignment(s *ast.AssignStmt) ast.Stmt {
	targets, values := at(s, &ast.LocalAssignStmt{}), at(s, &ast.LocalAssignStmt{Exprs: s.Rhs})
	local := func(in *ast.LocalAssignStmt) ast.Expr {
		name := fmt.Sprintf("(%d)", len(targets.Names)+len(values.Names))
		in.Names = append(in.Names, name)
		return at(s, &ast.IdentExpr{Value: name})
	}
	var stores []ast.Stmt
	for _, target := range s.Lhs {
		if index, ok := target.(*ast.AttrGetExpr); ok {
			targets.Exprs = append(targets.Exprs, index.Object, index.Key)
			index.Object, index.Key = local(targets), local(targets)
		}
		stores = append(stores, assign(target, local(values)))
	}
	slices.Reverse(stores)
	return at(s, &ast.DoBlockStmt{Stmts: append([]ast.Stmt{targets, values}, stores...)})
}
