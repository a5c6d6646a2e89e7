package racer

// task is slow work on another goroutine, so that no frame waits for it. To
// give one up, forget it. The zero value never has a result.
type task[T any] chan outcome[T]

type outcome[T any] struct {
	value T
	err   error
}

func startTask[T any](work func() (T, error)) task[T] {
	e := make(task[T], 1)
	go func() {
		value, err := work()
		e <- outcome[T]{value, err}
	}()
	return e
}

// done returns the outcome once, when it has come.
func (e task[T]) done() (outcome[T], bool) {
	select {
	case o := <-e:
		return o, true
	default:
		return outcome[T]{}, false
	}
}
