package action

import (
	"crypto/sha256"

	"berm/game/level"
)

// LevelFile is a level's file, ready to be handed out in chunks. The zero value refuses everything.
type LevelFile struct {
	Level level.Ref
	File  []byte
	hash  [sha256.Size]byte
}

// NewLevelFile prepares a level's file. The result refuses everything if that is too large.
func NewLevelFile(ref level.Ref, file []byte) LevelFile {
	if len(file) > MaxLevelFile {
		return LevelFile{}
	}
	return LevelFile{ref, file, sha256.Sum256(file)}
}

// Answer returns the chunk that a client has asked for, or a refusal.
func (l *LevelFile) Answer(to ID, r *LevelRequest) *LevelChunk {
	answer := &LevelChunk{To: to, Level: r.Level}
	if rest := l.File[min(int(r.Offset), len(l.File)):]; len(rest) > 0 && r.Level == l.Level {
		answer.Size, answer.Hash = int32(len(l.File)), l.hash
		answer.Offset, answer.Data = r.Offset, rest[:min(len(rest), ChunkSize)]
	}
	return answer
}
