package boards

import (
	"context"
	"database/sql"
	"errors"
)

// tx is a transaction that keeps its first error. After that it does nothing, and is rolled back in the end.
type tx struct {
	sql *sql.Tx
	err error
}

// args are the values of a statement's parameters.
type args = []any

func (s *Store) read(ctx context.Context, do func(*tx)) error { return s.transact(ctx, true, do) }

func (s *Store) write(ctx context.Context, do func(*tx)) error {
	if err := s.writing.take(ctx); err != nil {
		return err
	}
	defer s.writing.release()
	return s.transact(ctx, false, do)
}

// transact heeds the context only until it begins, since every transaction is short.
func (s *Store) transact(ctx context.Context, readOnly bool, do func(*tx)) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	begun, err := conn.BeginTx(context.WithoutCancel(ctx), &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return err
	}
	t := &tx{sql: begun}
	do(t)
	if t.err != nil {
		_ = begun.Rollback() // on a full disk SQLite has done that already
		return t.err
	}
	return begun.Commit()
}

func (t *tx) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// require fails with [ErrNotFound] unless something was found.
func (t *tx) require(found bool) {
	if !found {
		t.fail(ErrNotFound)
	}
}

func (t *tx) exec(statement string, values ...any) {
	if t.err == nil {
		_, t.err = t.sql.Exec(statement, values...)
	}
}

// scan reads a query's first row, and reports whether there is one.
func (t *tx) scan(query string, values args, into ...any) bool {
	if t.err != nil {
		return false
	}
	err := t.sql.QueryRow(query, values...).Scan(into...)
	if !errors.Is(err, sql.ErrNoRows) {
		t.err = err
	}
	return err == nil
}

// number returns the one number that a query gives, or 0 if it gives no row.
func (t *tx) number(query string, values ...any) (n int) {
	t.scan(query, values, &n)
	return n
}

// all returns a query's rows. Fields says where the columns go.
func all[T any](t *tx, fields func(*T) args, query string, values ...any) (list []T) {
	if t.err != nil {
		return nil
	}
	rows, err := t.sql.Query(query, values...)
	if err != nil {
		t.err = err
		return nil
	}
	defer rows.Close()
	for rows.Next() {
		var item T
		t.fail(rows.Scan(fields(&item)...))
		list = append(list, item)
	}
	t.fail(rows.Err())
	return list
}

// single is the fields of a row with one column.
func single[T any](value *T) args { return args{value} }

// blob scans a column into an array's bytes.
type blob []byte

// Scan implements [sql.Scanner].
func (b blob) Scan(value any) error {
	data, ok := value.([]byte)
	if !ok || len(data) != len(b) {
		return errors.New("a stored hash has the wrong length")
	}
	copy(b, data)
	return nil
}
