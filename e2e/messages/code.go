package messages

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"berm/ui/locale"
)

// keepMark starts a comment that says why the text on its line, or in its declaration, is the same in every language.
const keepMark = "// Untranslated:"

var (
	// prose matches a capitalised word, two words in a row, or a word beside a placeholder.
	prose = regexp.MustCompile(`^\W*[A-Z][a-z]+\b|^OK$|^A [a-z]|[a-z]'s\b|[A-Za-z]{2} [a-z]{2}|%[sdq]:? [a-z]|[a-z]:? %[sdq]|^ [a-z]{2}|[a-z]{2} $`)
	// showsNoText matches the packages whose strings name textures, X-Moto's keys, the system's calls and the like, or which only tests use.
	showsNoText = regexp.MustCompile(`^berm/(client/render|client/sound|client/window/desktop|client/app/crashlog|client/records/importer|ui/paint|cmd/)|test$`)
	// readByMachines matches the functions whose strings never reach a player.
	readByMachines = regexp.MustCompile(`^(panic|regexp\.|os\.|os/exec\.|\(?\*?log/slog\.|path/filepath\.|\(net/http\.Header\)|\(time\.Time\)\.Format)`)
)

// readCode takes the messages from the game as it is built for this system, where they are the constants of the type [locale.Text].
func (v *Inventory) readCode(root string) error {
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	mode := packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: mode}, "./ui/...", "./client/...", "./cmd/berm")
	if err != nil {
		return err
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return errors.New(pkg.Errors[0].Error())
		}
		for _, syntax := range pkg.Syntax {
			name := strings.TrimPrefix(pkg.PkgPath, "berm/") + "/" + filepath.Base(pkg.Fset.File(syntax.Pos()).Name())
			f := &goFile{Inventory: v, pkg: pkg, syntax: syntax, name: name}
			ast.PreorderStack(syntax, nil, f.visit)
		}
	}
	return nil
}

type goFile struct {
	*Inventory
	pkg    *packages.Package
	syntax *ast.File
	name   string
}

func (f *goFile) visit(node ast.Node, around []ast.Node) (deeper bool) {
	expr, ok := node.(ast.Expr)
	if !ok {
		return true
	}
	text, isConstant := f.constant(expr)
	if !isConstant {
		return true
	}
	switch {
	case f.pkg.TypesInfo.TypeOf(expr).String() == "berm/ui/locale.Text":
		f.take(expr, text, around[len(around)-1])
	case prose.MatchString(string(text)) && !f.excused(expr, around):
		f.fault(expr, "%q bypasses the catalogue", text)
	}
	return false
}

func (f *goFile) constant(expr ast.Expr) (text locale.Text, ok bool) {
	value := f.pkg.TypesInfo.Types[expr].Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return locale.Text(constant.StringVal(value)), constant.StringVal(value) != ""
}

// take adds a message. Where it is put into words at once, it also counts its values.
func (f *goFile) take(expr ast.Expr, text locale.Text, parent ast.Node) {
	call, _ := parent.(*ast.CallExpr)
	callee, values := f.callee(call), -1
	var plural locale.Text
	switch {
	case callee == "(*berm/ui/locale.Translator).N" && expr != call.Args[0]:
		return
	case callee == "(*berm/ui/locale.Translator).N":
		plural, _ = f.constant(call.Args[1])
		values = max(len(call.Args)-3, 1)
		if !maps.Equal(locale.Placeholders(string(text)), locale.Placeholders(string(plural))) {
			f.fault(expr, "%q and its plural have different placeholders", text)
		}
	case callee == "(*berm/ui/locale.Translator).T" || callee == "berm/ui/locale.Errorf":
		values = len(call.Args) - 1
	}
	verbs := locale.Placeholders(string(text))
	if values >= 0 && values != len(verbs) {
		f.fault(expr, "%q is given %d values", text, values)
	}
	for _, verb := range verbs {
		if verb != "%s" && verb != "%d" && verb != "%q" {
			f.fault(expr, "%q has %s, and translators know only %%s, %%d and %%q", text, verb)
		}
	}
	f.add(f.name, text, plural)
}

func (f *goFile) callee(call *ast.CallExpr) string {
	if call == nil {
		return ""
	}
	switch callee := typeutil.Callee(f.pkg.TypesInfo, call).(type) {
	case *types.Func:
		return callee.FullName()
	case *types.Builtin:
		return callee.Name()
	}
	return ""
}

// excused reports whether a text that looks like prose is not for players.
func (f *goFile) excused(expr ast.Expr, around []ast.Node) bool {
	kind := f.pkg.TypesInfo.TypeOf(expr).String()
	if showsNoText.MatchString(f.pkg.PkgPath) || strings.HasSuffix(kind, "ID") {
		return true
	}
	switch expr.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return true // a named constant is judged where it is declared
	}
	for _, node := range around {
		if call, ok := node.(*ast.CallExpr); ok && readByMachines.MatchString(f.callee(call)) {
			return true
		}
	}
	return f.marked(expr.Pos(), around[1])
}

// marked reports whether a [keepMark] is on the line of a position, or ends the comment of its declaration.
func (f *goFile) marked(at token.Pos, declaration ast.Node) bool {
	line := func(pos token.Pos) int { return f.pkg.Fset.Position(pos).Line }
	return slices.ContainsFunc(f.syntax.Comments, func(group *ast.CommentGroup) bool {
		last := group.List[len(group.List)-1]
		return strings.HasPrefix(last.Text, keepMark) && (line(last.Pos()) == line(at) || line(last.Pos()) == line(declaration.Pos())-1)
	})
}

func (f *goFile) fault(at ast.Node, format string, values ...any) {
	f.Faults = append(f.Faults, fmt.Sprintf("%s:%d: ", f.name, f.pkg.Fset.Position(at.Pos()).Line)+fmt.Sprintf(format, values...))
}
